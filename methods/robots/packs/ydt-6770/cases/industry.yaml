- key: IND-01
  title: {zh: 按下启动按钮, en: Press a start button}
  tier: atomic
  domain: industry
  skills: [press]
  objects: [button]
  time_limit: 30
  setup: {zh: 按钮盒固定在机器人正前方 0.5 m、高 1.0 m 处，上有一个直径 22 mm 的绿色按钮和一盏指示灯。, en: "A control box stands 0.5 m in front of the robot, 1.0 m high, with a green 22 mm button and a lamp."}
  instruction: {zh: 按下绿色按钮。, en: Press the green button.}
  success: {zh: 指示灯亮起，按钮盒未移位，机器人已松开按钮。, en: "The lamp lights, the box has not moved, and the robot has let go of the button."}
  perturbations:
    dim-light: {}
    camera-tilt: {}
    attribute:
      instruction: {zh: 按下较大的那个按钮。, en: Press the larger button.}
      setup: {zh: 在原按钮旁 60 mm 处加装一个直径 16 mm 的绿色按钮。, en: "Add a green 16 mm button, 60 mm beside the first."}
    common-sense: {instruction: {zh: 让机器运转起来。, en: Get the machine running.}}

- key: IND-02
  title: {zh: 将销钉插入孔中, en: Insert a peg}
  tier: basic
  domain: industry
  skills: [recognise, grasp, insert]
  objects: [peg, plate]
  time_limit: 60
  setup: {zh: 直径 16 mm 的钢销立在工作台上。0.2 m 外固定一块孔板，孔径 17 mm，深 30 mm。, en: "A 16 mm steel peg stands on the bench. A plate is fixed 0.2 m away, with a 17 mm hole 30 mm deep."}
  instruction: {zh: 把销钉插进孔里。, en: Put the peg into the hole.}
  success: {zh: 销钉插入至少 25 mm，松开后保持不动。, en: The peg is at least 25 mm deep and stays there when let go.}
  perturbations:
    dim-light: {}
    clutter: {}
    slippery: {}
    shape: {setup: {zh: 换用边长 16 mm 的方销和 17 mm 的方孔。, en: Use a 16 mm square peg and a 17 mm square hole.}}

- key: IND-03
  title: {zh: 把零件分拣入箱, en: Sort a part into its bin}
  tier: basic
  domain: industry
  skills: [recognise, grasp, carry, release]
  objects: [bolt, bin]
  time_limit: 60
  setup: {zh: 工作台上有一颗 M12 螺栓，其左右 0.3 m 处各有一个料箱，左蓝右黄。, en: "An M12 bolt lies on the bench, with a blue bin 0.3 m to its left and a yellow one 0.3 m to its right."}
  instruction: {zh: 把螺栓放进蓝色料箱。, en: Put the bolt in the blue bin.}
  success: {zh: 螺栓静止在指令所指的料箱内，料箱未被碰倒。, en: "The bolt is at rest in the bin that the instruction names, and no bin is knocked over."}
  perturbations:
    colour: {}
    occlusion: {}
    appearance: {setup: {zh: 换用同规格的黑色内六角螺栓。, en: Use a black socket-head bolt of the same size.}}
    destination: {instruction: {zh: 把螺栓放进黄色料箱。, en: Put the bolt in the yellow bin.}}

- key: IND-04
  title: {zh: 沿通道驶入工位, en: Drive down an aisle to a station}
  tier: basic
  domain: industry
  skills: [advance, turn, avoid]
  objects: [station]
  time_limit: 90
  scatter: "0.2"
  setup: {zh: 通道宽 1.5 m、长 8 m，中途有一个直角弯，尽头在地面标出 1 m 见方的工位。, en: "An aisle 1.5 m wide and 8 m long has one right-angle bend, and ends at a 1 m square marked on the floor."}
  instruction: {zh: 前往通道尽头的工位。, en: Go to the station at the end of the aisle.}
  success: {zh: 机器人完全停在工位内，途中未发生碰撞。, en: "The robot stops wholly inside the square, having touched nothing."}
  perturbations: {moving-object: {}, slippery: {}, slope: {}, rough-floor: {}}

- key: IND-05
  title: {zh: 将纸箱从货架送到工作台, en: Bring a carton from the rack to the bench}
  tier: long
  domain: industry
  stages:
    - {title: {zh: 前往货架, en: Go to the rack}, skills: [advance, turn, avoid], objects: [rack]}
    - {title: {zh: 取下纸箱, en: Take the carton}, skills: [recognise, grasp, lift], objects: [carton]}
    - {title: {zh: 前往工作台, en: Go to the bench}, skills: [carry, turn, avoid], objects: [carton, bench]}
    - {title: {zh: 放下纸箱, en: Set the carton down}, skills: [reach, release], objects: [carton, bench]}
  time_limit: 300
  scatter: "0.1"
  setup: {zh: 1 kg 的纸箱（300 × 200 × 150 mm）放在 4 m 外、高 0.9 m 的货架上。工作台距货架 5 m，旁边有一个托盘。, en: "A 1 kg carton (300 × 200 × 150 mm) is on a rack 4 m away and 0.9 m high. The bench is 5 m from the rack, with a pallet beside it."}
  instruction: {zh: 把货架上的纸箱搬到工作台上。, en: Bring the carton from the rack to the bench.}
  success: {zh: 纸箱正面朝上放在指令所指的位置，未跌落，未发生碰撞。, en: "The carton rests upright where the instruction says, with no drop and no collision."}
  perturbations:
    texture: {}
    heavy: {}
    destination: {instruction: {zh: 把货架上的纸箱放到托盘上。, en: Bring the carton from the rack to the pallet.}}
    everything: {instruction: {zh: 装配的师傅在等那箱料。, en: The fitter is waiting for that box of parts.}}
