<mujoco model="GradeLab arm">
  <compiler angle="radian"/>
  <option timestep="0.0025" integrator="implicitfast" cone="elliptic" impratio="10"/>
  <default>
    <joint axis="0 1 0" armature="0.05" damping="0.5"/>
    <geom type="capsule" rgba="0.9 0.9 0.9 1" contype="0" conaffinity="1"/>
    <position kp="2000" kv="80" timeconst="0.04" forcerange="-60 60" inheritrange="1"/>
    <default class="finger">
      <joint type="slide" range="0 0.045" armature="0.2" damping="10"/>
      <geom type="box" size="0.03 0.005 0.018" mass="0.03" rgba="0.2 0.2 0.2 1"/>
    </default>
  </default>
  <worldbody>
    <body name="turret" pos="0 0 0.2">
      <joint name="turn" axis="0 0 1" range="-2.6 2.6"/>
      <geom type="cylinder" fromto="0 0 -0.195 0 0 0" size="0.05" mass="2" rgba="0.3 0.3 0.3 1"/>
      <body name="upper_arm">
        <joint name="shoulder" range="-2.2 0.6"/>
        <geom fromto="0 0 0 0.35 0 0" size="0.03" mass="1.2"/>
        <body name="forearm" pos="0.35 0 0">
          <joint name="elbow" range="0 2.8"/>
          <geom fromto="0 0 0 0.35 0 0" size="0.024" mass="0.8"/>
          <body name="wrist" pos="0.35 0 0">
            <joint name="wrist" range="-2 2.4"/>
            <geom fromto="0 0 0 0.04 0 0" size="0.022" mass="0.2" rgba="0.3 0.3 0.3 1"/>
            <body name="palm" pos="0.07 0 0">
              <joint name="roll" axis="1 0 0" range="-3.1 3.1"/>
              <geom type="box" size="0.01 0.055 0.018" mass="0.2"/>
              <site name="hand" pos="0.06 0 0" group="5"/>
              <body name="left_finger" pos="0.04 0.005 0" childclass="finger">
                <joint name="left_finger" axis="0 1 0"/>
                <geom/>
              </body>
              <body name="right_finger" pos="0.04 -0.005 0" childclass="finger">
                <joint name="right_finger" axis="0 -1 0"/>
                <geom/>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <equality>
    <joint joint1="left_finger" joint2="right_finger" solref="0.005 1"/>
  </equality>
  <actuator>
    <position name="turn" joint="turn"/>
    <position name="shoulder" joint="shoulder"/>
    <position name="elbow" joint="elbow"/>
    <position name="wrist" joint="wrist" kp="300" kv="8" forcerange="-15 15"/>
    <position name="roll" joint="roll" kp="100" kv="4" forcerange="-8 8"/>
    <position name="grip" joint="left_finger" kp="2000" kv="60" forcerange="-24 24"/>
  </actuator>
  <keyframe>
    <key name="home" qpos="0 -1.6 2.1 1.07 0 0.045 0.045"
         ctrl="0 -1.6 2.1 1.07 0 0.045" act="0 -1.6 2.1 1.07 0 0.045"/>
  </keyframe>
</mujoco>
