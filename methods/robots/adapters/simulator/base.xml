<mujoco model="GradeLab base">
  <option timestep="0.005" integrator="implicitfast"/>
  <default>
    <geom rgba="0.15 0.15 0.15 1" contype="0" conaffinity="1"/>
    <default class="wheel">
      <joint axis="0 1 0" armature="0.01" damping="0.02"/>
      <geom type="sphere" size="0.08" mass="0.5"/>
    </default>
    <default class="caster">
      <geom type="sphere" size="0.03" mass="0.1" condim="1" priority="1"/>
    </default>
    <velocity kv="3" ctrlrange="-12 12" forcerange="-2.5 2.5"/>
  </default>
  <worldbody>
    <body name="chassis" pos="0 0 0.08">
      <freejoint name="chassis"/>
      <geom type="cylinder" size="0.2 0.05" pos="0 0 0.02" mass="10" rgba="0.95 0.95 0.95 1"/>
      <geom type="box" size="0.04 0.06 0.015" pos="0.13 0 0.085" mass="0.2"/>
      <geom class="caster" pos="0.16 0 -0.05"/>
      <geom class="caster" pos="-0.16 0 -0.049"/>
      <site name="hand" group="5"/>
      <body name="left_wheel" pos="0 0.14 0" childclass="wheel">
        <joint name="left_wheel"/>
        <geom/>
      </body>
      <body name="right_wheel" pos="0 -0.14 0" childclass="wheel">
        <joint name="right_wheel"/>
        <geom/>
      </body>
    </body>
  </worldbody>
  <actuator>
    <velocity name="left_wheel" joint="left_wheel"/>
    <velocity name="right_wheel" joint="right_wheel"/>
  </actuator>
</mujoco>
