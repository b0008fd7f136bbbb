- key: EMG-01
  title: {zh: 越过门槛, en: Cross a sill}
  tier: atomic
  domain: emergency
  skills: [climb]
  objects: [sill]
  time_limit: 30
  scatter: "0.1"
  setup: {zh: 高 50 mm、宽 100 mm 的门槛固定在机器人前方 1 m 处。, en: A sill 50 mm high and 100 mm deep is fixed 1 m in front of the robot.}
  instruction: {zh: 越过前面的门槛。, en: Cross the sill ahead.}
  success: {zh: 机器人整体越过门槛并保持直立。, en: The whole robot is past the sill and upright.}
  perturbations:
    dim-light: {}
    slippery: {}
    shape: {setup: {zh: 换用直径 60 mm 的消防水带。, en: Use a fire hose 60 mm thick.}}

- key: EMG-02
  title: {zh: 关闭阀门, en: Close a valve}
  tier: basic
  domain: emergency
  skills: [recognise, grasp, rotate]
  objects: [valve]
  time_limit: 90
  setup: {zh: 高 0.9 m 的无压管道上装有红色手柄球阀，处于全开位置，操作力矩不超过 5 N·m。, en: "A ball valve with a red lever is fully open on an unpressurised pipe 0.9 m high. It takes at most 5 N·m."}
  instruction: {zh: 关闭红色阀门。, en: Close the red valve.}
  success: {zh: 阀门距全关位置不超过 5°，机器人已松开。, en: "The valve is within 5° of closed, and the robot has let go."}
  perturbations:
    dim-light: {}
    occlusion: {}
    common-sense: {instruction: {zh: 这根管子漏水了，快处理。, en: This pipe is leaking. Deal with it.}}
    shape: {setup: {zh: 换用直径 120 mm 的红色手轮阀。, en: Use a valve with a red 120 mm handwheel.}}

- key: EMG-03
  title: {zh: 巡检并读取压力表, en: Read a gauge on a round}
  tier: basic
  domain: emergency
  skills: [advance, avoid, recognise]
  objects: [gauge]
  time_limit: 120
  scatter: "0.2"
  setup: {zh: 直径 100 mm 的压力表装在 6 m 外、高 1.2 m 处，路线上有一个油桶。每次试验重新设定指针。, en: "A 100 mm gauge is 6 m away and 1.2 m high, with a drum on the route. Set its needle anew for each trial."}
  instruction: {zh: 去读出压力表的数值。, en: Go and read the pressure gauge.}
  success: {zh: 报告的读数误差不超过满量程的 5%，未发生碰撞。, en: "The reading given is within 5 % of full scale, and the robot has touched nothing."}
  perturbations:
    dim-light: {}
    camera-tilt: {}
    rough-floor: {}
    floor-temperature: {}
    appearance: {setup: {zh: 换用量程相同的黑底白针压力表。, en: Use a gauge of the same range with a white needle on black.}}

- key: EMG-04
  title: {zh: 打开防火门并通过, en: Pass through a fire door}
  tier: long
  domain: emergency
  stages:
    - {title: {zh: 开门, en: Open the door}, skills: [recognise, grasp, rotate, push], objects: [handle, door]}
    - {title: {zh: 通过, en: Go through}, skills: [advance, avoid], objects: [door]}
  time_limit: 180
  scatter: "0.2"
  setup: {zh: 宽 0.9 m 的门在机器人前方 2 m 处，装有下压式把手和闭门器，向外开启。, en: "A door 0.9 m wide, with a lever handle and a closer, is 2 m ahead and opens away from the robot."}
  instruction: {zh: 打开门，到门外去。, en: Open the door and go through.}
  success: {zh: 机器人整体到达门外，门能自行关闭。, en: "The whole robot is beyond the door, which can close behind it."}
  perturbations:
    dim-light: {}
    slippery: {}
    shape: {setup: {zh: 将把手换成推杠。, en: Replace the handle with a push bar.}}

- key: EMG-05
  title: {zh: 运送灭火器, en: Deliver a fire extinguisher}
  tier: long
  domain: emergency
  stages:
    - {title: {zh: 取灭火器, en: Fetch the extinguisher}, skills: [advance, recognise, grasp, lift], objects: [extinguisher]}
    - {title: {zh: 送到警示灯处, en: Take it to the beacon}, skills: [carry, avoid, release], objects: [extinguisher, beacon]}
  time_limit: 300
  scatter: "0.2"
  setup: {zh: 1 kg 的训练用空灭火器立在 3 m 外。警示灯在 8 m 外，途中有两个路锥。不使用明火。, en: "An empty 1 kg training extinguisher stands 3 m away. A beacon flashes 8 m away, beyond two cones. No fire is used."}
  instruction: {zh: 把灭火器送到警示灯旁。, en: Take the extinguisher to the beacon.}
  success: {zh: 灭火器立在距警示灯 0.5 m 以内，未跌落。, en: The extinguisher stands within 0.5 m of the beacon and was not dropped.}
  perturbations:
    heavy: {}
    slope: {}
    floor-temperature: {}
    everything: {instruction: {zh: 闪灯的地方起火了，送点用得上的东西过去。, en: There is a fire where the light flashes. Take something useful there.}}
