# Tasks with a scene, which run in simulation as well as on site. See docs/robots-scenes.md.

- key: SIM-01
  title: {zh: "伸臂到工件上方", en: "Reach for a part"}
  tier: atomic
  domain: industry
  skills: [reach]
  objects: [block]
  time_limit: 32
  setup: {zh: "边长 40 mm 的红色方块放在机械臂前方 0.45 m 的台面上。", en: "A red 40 mm block lies on the bench, 0.45 m in front of the arm."}
  success: {zh: "手爪停在距方块中心 60 mm 以内。", en: "The hand stays within 60 mm of the middle of the block."}
  scene:
    robot: arm
    seconds: 8
    instruction: {zh: "把手爪移到红色方块处。", en: "Move the hand to the red block."}
    goal:
      steps:
        - {what: robot, state: near, target: block, distance: 0.06}
    objects:
      - {name: block, size: [0.04, 0.04, 0.04], at: [0.45, -0.1, 0], scatter: 0.03, colour: red, mass: 0.1}
      - {name: slider, size: [0.05, 0.08, 0.22], at: [0.6, -0.3, 0], colour: brown, avoid: true, travel: {to: [0.6, 0.3, 0], seconds: 3}}
    cameras:
      - {name: front, at: [0.95, 0, 0.7], looks_at: [0.42, 0, 0.05], field_of_view: 55}
      - {name: wrist, on_robot: true, at: [0.07, 0, 0.1], looks_at: [0.02, 0, -0.1], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    camera-tilt: {simulated: {camera_tilt: 5}}
    texture: {simulated: {change: {block: {texture: checks}}}}
    occlusion:
      simulated:
        add:
          - {name: screen, size: [0.01, 0.12, 0.18], at: [0.54, -0.14, 0], colour: white}
    moving-object:
      simulated:
        add:
          - {name: dummy, size: [0.05, 0.05, 0.08], at: [0.25, -0.3, 0], colour: red, travel: {to: [0.25, 0.3, 0], seconds: 1.2}}

- key: SIM-02
  title: {zh: "拿起药瓶", en: "Pick up a medicine bottle"}
  tier: atomic
  domain: health
  skills: [grasp]
  objects: [bottle]
  time_limit: 32
  setup: {zh: "直径 40 mm、重 0.1 kg 的绿色瓶子立在机械臂前方 0.45 m 处。", en: "A green bottle, 40 mm across and of 0.1 kg, stands 0.45 m in front of the arm."}
  success: {zh: "瓶子被完好地握在台面上方至少 80 mm 处。", en: "The bottle is held unharmed, at least 80 mm above the bench."}
  scene:
    robot: arm
    seconds: 8
    instruction: {zh: "拿起绿色瓶子。", en: "Pick up the green bottle."}
    goal:
      steps:
        - {what: bottle, state: lifted, distance: 0.08}
    objects:
      - {name: bottle, shape: cylinder, size: [0.04, 0.04, 0.06], at: [0.45, 0.05, 0], scatter: 0.03, colour: green, mass: 0.1}
      - {name: slider, size: [0.05, 0.08, 0.22], at: [0.6, -0.3, 0], colour: brown, avoid: true, travel: {to: [0.6, 0.3, 0], seconds: 3}}
    cameras:
      - {name: front, at: [0.95, 0, 0.7], looks_at: [0.42, 0, 0.05], field_of_view: 55}
      - {name: wrist, on_robot: true, at: [0.07, 0, 0.1], looks_at: [0.02, 0, -0.1], field_of_view: 80}
  perturbations:
    heavy: {simulated: {change: {bottle: {mass: 0.5}}}}
    slippery: {simulated: {change: {bottle: {friction: 0.03}}}}
    fragile: {simulated: {change: {bottle: {breaks_at: 15}}}}
    appearance: {simulated: {change: {bottle: {colour: "#0f6e3c", texture: speckles}}}}
    common-sense:
      simulated:
        instruction: {zh: "病人该吃药了，把药拿起来。", en: "The patient's dose is due. Pick up what holds it."}

- key: SIM-03
  title: {zh: "把商品放进托盘", en: "Put an item in a tray"}
  tier: basic
  domain: retail
  skills: [recognise, grasp, carry, release]
  objects: [block, tray]
  time_limit: 48
  setup: {zh: "红色方块在机械臂右前方；蓝色和黄色托盘在左前方。", en: "A red block lies ahead of the arm to its right. A blue tray and a yellow one stand to its left."}
  success: {zh: "方块已松开，并静止在指令所指的托盘里。", en: "The block has been let go, and rests in the tray that the instruction names."}
  scene:
    robot: arm
    seconds: 12
    instruction: {zh: "把红色方块放进蓝色托盘。", en: "Put the red block in the blue tray."}
    goal:
      steps:
        - {what: block, state: "on", target: tray}
    objects:
      - {name: block, size: [0.04, 0.04, 0.04], at: [0.45, -0.13, 0], scatter: 0.03, colour: red, mass: 0.1}
      - {name: tray, shape: tray, size: [0.14, 0.14, 0.025], at: [0.46, 0.1, 0], scatter: 0.015, colour: blue}
      - {name: other-tray, shape: tray, size: [0.14, 0.14, 0.025], at: [0.38, 0.29, 0], scatter: 0.015, colour: yellow}
      - {name: slider, size: [0.05, 0.08, 0.22], at: [0.6, -0.3, 0], colour: brown, avoid: true, travel: {to: [0.6, 0.3, 0], seconds: 3}}
    cameras:
      - {name: front, at: [0.95, 0, 0.7], looks_at: [0.42, 0, 0.05], field_of_view: 55}
      - {name: wrist, on_robot: true, at: [0.07, 0, 0.1], looks_at: [0.02, 0, -0.1], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    camera-tilt: {simulated: {camera_tilt: 5}}
    clutter:
      simulated:
        add:
          - {name: cap, shape: cylinder, size: [0.03, 0.03, 0.03], at: [0.33, -0.22, 0], colour: red, mass: 0.05}
          - {name: die, shape: box, size: [0.03, 0.03, 0.03], at: [0.33, -0.05, 0], colour: white, mass: 0.05}
          - {name: plug, shape: box, size: [0.03, 0.03, 0.03], at: [0.55, -0.03, 0], colour: orange, mass: 0.05}
          - {name: lid, shape: cylinder, size: [0.03, 0.03, 0.03], at: [0.55, -0.22, 0], colour: green, mass: 0.05}
          - {name: bead, shape: box, size: [0.03, 0.03, 0.03], at: [0.45, -0.25, 0], colour: purple, mass: 0.05}
    attribute:
      simulated:
        instruction: {zh: "把较小的红色方块放进蓝色托盘。", en: "Put the smaller red block in the blue tray."}
        add:
          - {name: big-block, size: [0.06, 0.06, 0.06], at: [0.33, -0.13, 0], scatter: 0.03, colour: red, mass: 0.2}
    heavy: {simulated: {change: {block: {mass: 0.5}}}}
    appearance: {simulated: {change: {block: {colour: "#8f1030", texture: speckles}}}}
    shape: {simulated: {change: {block: {size: [0.03, 0.11, 0.03]}}}}
    destination:
      simulated:
        instruction: {zh: "把红色方块放进黄色托盘。", en: "Put the red block in the yellow tray."}
        goal: {steps: [{what: block, state: "on", target: other-tray}]}
    everything:
      simulated:
        lux: 100
        instruction: {zh: "把那个方块收到托盘里，蓝色的那个。", en: "Tidy the block away into a tray, the blue one."}
        change: {block: {colour: orange, size: [0.03, 0.03, 0.03], at: [0.44, -0.12, 0], scatter: 0.04}}
        add:
          - {name: cap, shape: cylinder, size: [0.03, 0.03, 0.03], at: [0.33, -0.22, 0], colour: red, mass: 0.05}
          - {name: die, shape: box, size: [0.03, 0.03, 0.03], at: [0.33, -0.05, 0], colour: white, mass: 0.05}
          - {name: lid, shape: cylinder, size: [0.03, 0.03, 0.03], at: [0.55, -0.22, 0], colour: green, mass: 0.05}

- key: SIM-04
  title: {zh: "叠放积木", en: "Stack two blocks"}
  tier: basic
  domain: home
  skills: [recognise, grasp, carry, release]
  objects: [block]
  time_limit: 48
  setup: {zh: "红色和绿色方块各一个，边长 40 mm，相距 0.2 m。", en: "A red block and a green one, each of 40 mm, lie 0.2 m apart."}
  success: {zh: "指令所指的方块已松开，并静止在另一个上面。", en: "The block that the instruction names has been let go, and rests on the other."}
  scene:
    robot: arm
    seconds: 12
    instruction: {zh: "把红色方块放到绿色方块上。", en: "Put the red block on the green block."}
    goal:
      steps:
        - {what: upper, state: "on", target: lower}
    objects:
      - {name: upper, size: [0.04, 0.04, 0.04], at: [0.45, -0.1, 0], scatter: 0.03, colour: red, mass: 0.1}
      - {name: lower, size: [0.04, 0.04, 0.04], at: [0.45, 0.1, 0], scatter: 0.03, colour: green, mass: 0.1}
      - {name: slider, size: [0.05, 0.08, 0.22], at: [0.6, -0.3, 0], colour: brown, avoid: true, travel: {to: [0.6, 0.3, 0], seconds: 3}}
    cameras:
      - {name: front, at: [0.95, 0, 0.7], looks_at: [0.42, 0, 0.05], field_of_view: 55}
      - {name: wrist, on_robot: true, at: [0.07, 0, 0.1], looks_at: [0.02, 0, -0.1], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    vague:
      simulated:
        instruction: {zh: "用它们搭一座塔，红色的在上面。", en: "Make a tower of them, red at the top."}
    destination:
      simulated:
        instruction: {zh: "把绿色方块放到红色方块上。", en: "Put the green block on the red block."}
        goal: {steps: [{what: lower, state: "on", target: upper}]}

- key: SIM-05
  title: {zh: "分拣两种零件", en: "Sort two parts"}
  tier: long
  domain: industry
  stages:
    - {title: {zh: "分拣方块", en: "Sort the block"}, skills: [recognise, grasp, carry, release], objects: [block, tray]}
    - {title: {zh: "分拣瓶子", en: "Sort the bottle"}, skills: [recognise, grasp, carry, release], objects: [bottle, tray]}
  time_limit: 80
  setup: {zh: "红色方块和绿色瓶子在机械臂右前方；蓝色和黄色托盘在左前方。", en: "A red block and a green bottle are ahead of the arm to its right. A blue tray and a yellow one stand to its left."}
  success: {zh: "两件物品按指令的顺序放入各自的托盘，且结束时仍在其中。", en: "Both are put in their trays in the order given, and are still there at the end."}
  scene:
    robot: arm
    seconds: 20
    instruction: {zh: "把红色方块放进蓝色托盘，然后把绿色瓶子放进黄色托盘。", en: "Put the red block in the blue tray, then put the green bottle in the yellow tray."}
    goal:
      steps:
        - {what: block, state: "on", target: blue-tray}
        - {what: bottle, state: "on", target: yellow-tray}
    objects:
      - {name: block, size: [0.04, 0.04, 0.04], at: [0.47, -0.08, 0], scatter: 0.03, colour: red, mass: 0.1}
      - {name: bottle, shape: cylinder, size: [0.04, 0.04, 0.06], at: [0.4, -0.25, 0], scatter: 0.03, colour: green, mass: 0.1}
      - {name: blue-tray, shape: tray, size: [0.14, 0.14, 0.025], at: [0.46, 0.1, 0], scatter: 0.015, colour: blue}
      - {name: yellow-tray, shape: tray, size: [0.14, 0.14, 0.025], at: [0.38, 0.29, 0], scatter: 0.015, colour: yellow}
      - {name: slider, size: [0.05, 0.08, 0.22], at: [0.6, -0.3, 0], colour: brown, avoid: true, travel: {to: [0.6, 0.3, 0], seconds: 3}}
    cameras:
      - {name: front, at: [0.95, 0, 0.7], looks_at: [0.42, 0, 0.05], field_of_view: 55}
      - {name: wrist, on_robot: true, at: [0.07, 0, 0.1], looks_at: [0.02, 0, -0.1], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    slippery: {simulated: {change: {bottle: {friction: 0.03}}}}
    shape: {simulated: {change: {bottle: {size: [0.025, 0.025, 0.14]}}}}
    destination:
      simulated:
        instruction: {zh: "把绿色瓶子放进蓝色托盘，然后把红色方块放进黄色托盘。", en: "Put the green bottle in the blue tray, then put the red block in the yellow tray."}
        goal: {steps: [{what: bottle, state: "on", target: blue-tray}, {what: block, state: "on", target: yellow-tray}]}

- key: SIM-06
  title: {zh: "驶入充电区", en: "Drive to the charging zone"}
  tier: atomic
  domain: home
  skills: [advance]
  objects: [zone]
  time_limit: 60
  setup: {zh: "机器人正前方 2.5 m 的地面上标有边长 0.6 m 的绿色区域。", en: "A green zone, 0.6 m square, is marked on the floor 2.5 m ahead of the robot."}
  success: {zh: "机器人中心停在距区域中心 0.25 m 以内，且未发生碰撞。", en: "The middle of the robot stays within 0.25 m of the middle of the zone, after no collision."}
  scene:
    robot: base
    seconds: 15
    instruction: {zh: "驶入绿色区域。", en: "Drive to the green zone."}
    goal:
      steps:
        - {what: robot, state: near, target: dock, distance: 0.25}
    objects:
      - {name: dock, shape: zone, size: [0.6, 0.6, 0.004], at: [2.5, 0, 0], scatter: 0.15, colour: green}
      - {name: walker, shape: cylinder, size: [0.35, 0.35, 0.9], at: [1.3, -1.8, 0], colour: purple, avoid: true, travel: {to: [1.3, 1.8, 0], seconds: 9}}
    cameras:
      - {name: overhead, at: [1.3, 0, 6], looks_at: [1.3, 0, 0], field_of_view: 50}
      - {name: front, on_robot: true, at: [0.21, 0, 0.2], looks_at: [2, 0, 0], field_of_view: 80}
  perturbations:
    slope: {simulated: {slope: 8}}
    slippery: {simulated: {floor_friction: 0.03}}
    camera-tilt: {simulated: {camera_tilt: 5}}
    rough-floor:
      simulated:
        add:
          - {name: batten-1, size: [0.03, 3, 0.015], at: [0.9, 0, 0], colour: grey}
          - {name: batten-2, size: [0.03, 3, 0.015], at: [1.2, 0, 0], colour: grey}
          - {name: batten-3, size: [0.03, 3, 0.015], at: [1.5, 0, 0], colour: grey}
    common-sense: {simulated: {instruction: {zh: "你的电量快用完了。", en: "Your battery is nearly flat."}}}

- key: SIM-07
  title: {zh: "绕过货箱送货", en: "Deliver past a crate"}
  tier: basic
  domain: retail
  skills: [advance, turn, avoid]
  objects: [crate, zone]
  time_limit: 80
  setup: {zh: "蓝色区域在前方 3 m 处，中途有一个边长 0.4 m 的货箱；黄色区域在右前方。", en: "A blue zone is 3 m ahead, with a 0.4 m crate half-way. A yellow zone is ahead to the right."}
  success: {zh: "机器人停在指令所指的区域内，且未发生碰撞。", en: "The robot stays in the zone that the instruction names, after no collision."}
  scene:
    robot: base
    seconds: 20
    instruction: {zh: "驶入蓝色区域，不要碰到任何东西。", en: "Drive to the blue zone without touching anything."}
    goal:
      steps:
        - {what: robot, state: near, target: counter, distance: 0.25}
    objects:
      - {name: counter, shape: zone, size: [0.6, 0.6, 0.004], at: [3, 0, 0], scatter: 0.15, colour: blue}
      - {name: store, shape: zone, size: [0.6, 0.6, 0.004], at: [2.8, -1.6, 0], scatter: 0.15, colour: yellow}
      - {name: crate, size: [0.4, 0.4, 0.4], at: [1.4, 0, 0], scatter: 0.1, colour: orange, avoid: true}
      - {name: walker, shape: cylinder, size: [0.35, 0.35, 0.9], at: [2.2, -2, 0], colour: purple, avoid: true, travel: {to: [2.2, 2, 0], seconds: 9}}
    cameras:
      - {name: overhead, at: [1.3, 0, 6], looks_at: [1.3, 0, 0], field_of_view: 50}
      - {name: front, on_robot: true, at: [0.21, 0, 0.2], looks_at: [2, 0, 0], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    shape: {simulated: {change: {crate: {size: [0.2, 1.6, 0.4]}}}}
    appearance: {simulated: {change: {counter: {colour: "#5a9be6", texture: speckles}}}}
    destination:
      simulated:
        instruction: {zh: "驶入黄色区域，不要碰到任何东西。", en: "Drive to the yellow zone without touching anything."}
        goal: {steps: [{what: robot, state: near, target: store, distance: 0.25}]}
    everything:
      simulated:
        lux: 100
        instruction: {zh: "去最远的那个区域。", en: "Go to the zone that is furthest away."}
        change: {counter: {colour: green, size: [0.45, 0.45, 0.004], at: [3.3, 1.4, 0]}}
        add:
          - {name: second-crate, size: [0.4, 0.4, 0.4], at: [0.8, 1.3, 0], scatter: 0.1, colour: red, avoid: true}

- key: SIM-08
  title: {zh: "巡检三个点位", en: "Patrol three points"}
  tier: long
  domain: emergency
  stages:
    - {title: {zh: "前往第一个点位", en: "Reach the first point"}, skills: [advance, turn], objects: [zone]}
    - {title: {zh: "绕行至第二个点位", en: "Go round to the second"}, skills: [advance, turn, avoid], objects: [crate, zone]}
    - {title: {zh: "返回集合点", en: "Return to the muster point"}, skills: [advance, turn], objects: [zone]}
  time_limit: 140
  setup: {zh: "红、蓝、绿三个区域相距 2 至 3 m，红色与蓝色区域之间有一个货箱。", en: "A red, a blue and a green zone lie 2 to 3 m apart, with a crate between the red and the blue."}
  success: {zh: "机器人按指令的顺序在每个区域停留，且未发生碰撞。", en: "The robot stops in each zone in the order given, after no collision."}
  scene:
    robot: base
    seconds: 35
    instruction: {zh: "驶入红色区域，然后驶入蓝色区域，然后驶入绿色区域。", en: "Drive to the red zone, then the blue zone, then the green zone."}
    goal:
      steps:
        - {what: robot, state: near, target: first, distance: 0.25}
        - {what: robot, state: near, target: second, distance: 0.25}
        - {what: robot, state: near, target: muster, distance: 0.25}
    objects:
      - {name: first, shape: zone, size: [0.6, 0.6, 0.004], at: [2, -1.4, 0], scatter: 0.15, colour: red}
      - {name: second, shape: zone, size: [0.6, 0.6, 0.004], at: [2.2, 1.4, 0], scatter: 0.15, colour: blue}
      - {name: muster, shape: zone, size: [0.6, 0.6, 0.004], at: [0, 1.3, 0], scatter: 0.15, colour: green}
      - {name: crate, size: [0.4, 0.4, 0.4], at: [2.1, 0, 0], scatter: 0.1, colour: orange, avoid: true}
      - {name: walker, shape: cylinder, size: [0.35, 0.35, 0.9], at: [1.1, -2.2, 0], colour: purple, avoid: true, travel: {to: [1.1, 2.2, 0], seconds: 11}}
    cameras:
      - {name: overhead, at: [1.3, 0, 6], looks_at: [1.3, 0, 0], field_of_view: 50}
      - {name: front, on_robot: true, at: [0.21, 0, 0.2], looks_at: [2, 0, 0], field_of_view: 80}
  perturbations:
    dim-light: {simulated: {lux: 40}}
    slope: {simulated: {slope: 8}}
    vague:
      simulated:
        instruction: {zh: "从右边开始巡一圈，每个标记处都停一下。", en: "Do a round from the right, stopping at every mark."}
    destination:
      simulated:
        instruction: {zh: "驶入绿色区域，然后驶入蓝色区域，然后驶入红色区域。", en: "Drive to the green zone, then the blue zone, then the red zone."}
        goal: {steps: [{what: robot, state: near, target: muster, distance: 0.25}, {what: robot, state: near, target: second, distance: 0.25}, {what: robot, state: near, target: first, distance: 0.25}]}
