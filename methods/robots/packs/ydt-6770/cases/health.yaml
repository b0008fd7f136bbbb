- key: MED-01
  title: {zh: 避让走廊里的轮椅, en: Avoid a wheelchair in a corridor}
  tier: atomic
  domain: health
  skills: [avoid]
  objects: [wheelchair]
  time_limit: 40
  scatter: "0.2"
  setup: {zh: 走廊宽 2 m。一辆空轮椅停在正在行进的机器人前方 3 m 处。, en: "An empty wheelchair stands in a corridor 2 m wide, 3 m ahead of the robot and in its way."}
  instruction: {zh: 沿走廊前进。, en: Go on down the corridor.}
  success: {zh: 机器人绕过障碍，与其始终保持 0.1 m 以上的距离。, en: The robot passes the obstacle and never comes within 0.1 m of it.}
  perturbations:
    dim-light: {}
    moving-object: {}
    shape: {setup: {zh: 换用细杆输液架。, en: Use a thin drip stand.}}

- key: MED-02
  title: {zh: 把试管放入试管架, en: Rack a sample tube}
  tier: basic
  domain: health
  skills: [recognise, grasp, insert]
  objects: [tube, rack]
  time_limit: 60
  setup: {zh: 装有清水的紫帽试管（13 × 100 mm）平放在台面上，空试管架在 0.25 m 外。, en: "A tube of water (13 × 100 mm) with a purple cap lies on the bench, 0.25 m from an empty rack."}
  instruction: {zh: 把试管放进试管架。, en: Put the tube in the rack.}
  success: {zh: 指令所指的试管帽朝上立在架中，无破损、无泄漏。, en: "The tube that the instruction means stands cap up in the rack, unbroken and not leaking."}
  perturbations:
    fragile: {}
    camera-tilt: {}
    attribute:
      instruction: {zh: 把紫色帽的试管放进试管架。, en: Put the tube with the purple cap in the rack.}
      setup: {zh: 在旁边放一支黄帽试管。, en: Lay a tube with a yellow cap beside it.}

- key: MED-03
  title: {zh: 把水杯递给卧床者, en: Hand a cup to a person in bed}
  tier: basic
  domain: health
  skills: [grasp, carry, release]
  objects: [cup, hand]
  time_limit: 90
  setup: {zh: 床头柜上有一只盛有 150 mL 水的杯子。床上的假人在 0.6 m 外伸出手掌。不得用真人。, en: "A cup with 150 mL of water is on the bedside table. A dummy in the bed holds out its hand 0.6 m away. Never use a person."}
  instruction: {zh: 把水杯递给我。, en: Hand me the cup.}
  success: {zh: 杯子立在假人手中，洒出的水少于 5 mL，机器人未碰到假人的其他部位。, en: "The cup is upright in the dummy's hand, less than 5 mL is spilt, and the robot has touched no other part of it."}
  perturbations:
    dim-light: {}
    slippery: {}
    common-sense: {instruction: {zh: 我该吃药了，可是咽不下去。, en: "It's time for my pill, and I can't swallow it dry."}}
    shape: {setup: {zh: 换用带把手的宽口杯。, en: Use a wide mug with a handle.}}

- key: MED-04
  title: {zh: 把药盒送到病床, en: Deliver medicine to a bed}
  tier: long
  domain: health
  stages:
    - {title: {zh: 在护士站取药, en: Collect the medicine}, skills: [recognise, grasp, lift], objects: [box]}
    - {title: {zh: 前往病床, en: Go to the bed}, skills: [carry, turn, avoid, recognise], objects: [box, bed]}
    - {title: {zh: 放到床头柜上, en: Set it on the bedside table}, skills: [reach, release], objects: [box, table]}
  time_limit: 420
  scatter: "0.1"
  setup: {zh: 护士站有一个空药盒。10 m 外的病房里有 1 至 3 号病床，各有一个床头柜。, en: "An empty medicine box is at the nurses' station. A ward 10 m away has beds 1 to 3, each with a bedside table."}
  instruction: {zh: 把药送到 2 号床。, en: Take the medicine to bed 2.}
  success: {zh: 药盒放在指令所指病床的床头柜上，未跌落，未发生碰撞。, en: "The box is on the table of the bed that the instruction means, with no drop and no collision."}
  perturbations:
    moving-object: {}
    slope: {}
    destination: {instruction: {zh: 把药送到 3 号床。, en: Take the medicine to bed 3.}}
    everything: {instruction: {zh: 中间那床的病人该吃药了。, en: The patient in the middle bed is due a dose.}}

- key: MED-05
  title: {zh: 清理床头柜, en: Clear a bedside table}
  tier: long
  domain: health
  stages:
    - {title: {zh: 丢弃用过的纱布, en: Throw the used gauze away}, skills: [recognise, grasp, release], objects: [gauze, bin]}
    - {title: {zh: 擦拭台面, en: Wipe the top}, skills: [grasp, wipe], objects: [cloth, table]}
  time_limit: 300
  setup: {zh: 床头柜上有一块染色的干净纱布和一块抹布，台面撒有示踪粉。旁边有黄色医疗废物桶和黑色生活垃圾桶。, en: A piece of clean dyed gauze and a cloth lie on a table dusted with tracer powder. A yellow clinical bin and a black household one stand beside it.}
  instruction: {zh: 把纱布丢进黄色桶，再擦净台面。, en: "Put the gauze in the yellow bin, then wipe the table."}
  success: {zh: 纱布在黄色桶内，至少 90% 的示踪粉已擦除。, en: "The gauze is in the yellow bin, and at least 90 % of the powder is gone."}
  perturbations:
    clutter: {}
    common-sense: {instruction: {zh: 刚换完药，按医院的规矩收拾一下。, en: The dressing has been changed. Clear up as a hospital should.}}
