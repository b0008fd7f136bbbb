- key: HOM-01
  title: {zh: 拉开抽屉, en: Pull a drawer open}
  tier: atomic
  domain: home
  skills: [pull]
  objects: [drawer]
  time_limit: 30
  setup: {zh: 抽屉高 0.7 m，装有横杆拉手，内有 1 kg 物品。手爪已搭在拉手上。, en: "A drawer 0.7 m high holds 1 kg and has a bar handle, on which the robot's hand already rests."}
  instruction: {zh: 拉开抽屉。, en: Open the drawer.}
  success: {zh: 抽屉拉出至少 0.2 m，柜体未移动。, en: "The drawer is out by at least 0.2 m, and the cabinet has not moved."}
  perturbations:
    heavy: {}
    shape: {setup: {zh: 将横杆拉手换成球形拉手。, en: Replace the bar with a knob.}}

- key: HOM-02
  title: {zh: 把水果放到盘子上, en: Put fruit on a plate}
  tier: basic
  domain: home
  skills: [recognise, grasp, carry, release]
  objects: [apple, plate]
  time_limit: 60
  setup: {zh: 餐桌上有一个苹果，0.3 m 外有一个盘子，另一侧有一个碗。, en: "An apple lies on the table, with a plate 0.3 m to one side and a bowl to the other."}
  instruction: {zh: 把苹果放到盘子上。, en: Put the apple on the plate.}
  success: {zh: 指令所指的水果完好地静止在指令所指的容器里。, en: The fruit that the instruction means rests unharmed in the dish that it names.}
  perturbations:
    colour: {}
    clutter: {}
    attribute:
      instruction: {zh: 把较小的苹果放到盘子上。, en: Put the smaller apple on the plate.}
      setup: {zh: 在旁边放一个明显更大的同色苹果。, en: Put a clearly larger apple of the same colour beside it.}
    vague: {instruction: {zh: 给我装一盘水果。, en: Plate me some fruit.}}
    destination: {instruction: {zh: 把苹果放进碗里。, en: Put the apple in the bowl.}}

- key: HOM-03
  title: {zh: 擦净桌面, en: Wipe a table}
  tier: basic
  domain: home
  skills: [recognise, grasp, wipe]
  objects: [sponge, stain]
  time_limit: 120
  setup: {zh: 白色桌面上用可擦笔涂出 100 mm 见方的污渍，湿海绵在 0.3 m 外。, en: "A 100 mm square is inked on a white table with a wipe-off marker. A damp sponge lies 0.3 m away."}
  instruction: {zh: 用海绵擦掉污渍。, en: Wipe the stain off with the sponge.}
  success: {zh: 用 10 mm 方格衡量，至少 90% 的污渍已擦除，没有物品掉落。, en: "By a 10 mm grid, at least 90 % of the stain is gone, and nothing has fallen off the table."}
  perturbations:
    dim-light: {}
    clutter: {}
    vague: {instruction: {zh: 这里有点脏。, en: It's a bit dirty here.}}

- key: HOM-04
  title: {zh: 从冰箱取饮料, en: Fetch a drink from the fridge}
  tier: long
  domain: home
  stages:
    - {title: {zh: 打开冰箱, en: Open the fridge}, skills: [advance, grasp, pull], objects: [fridge]}
    - {title: {zh: 取出饮料并关门, en: Take the drink and shut the door}, skills: [recognise, grasp, push], objects: [can, fridge]}
    - {title: {zh: 送到茶几, en: Bring it to the table}, skills: [carry, avoid, release], objects: [can, table]}
  time_limit: 420
  scatter: "0.1"
  setup: {zh: 冰箱在 3 m 外，中层放着可乐、苹果汁和能量饮料各一罐。茶几距冰箱 4 m。, en: "The fridge is 3 m away, with a can each of cola, apple juice and energy drink on its middle shelf. The coffee table is 4 m from it."}
  instruction: {zh: 从冰箱里拿一罐苹果汁，放到茶几上。, en: Get the apple juice from the fridge and put it on the coffee table.}
  success: {zh: 苹果汁立在茶几上，冰箱门已关闭。, en: "The apple juice stands on the table, and the fridge is shut."}
  perturbations:
    occlusion: {}
    common-sense: {instruction: {zh: 给孩子拿点不含咖啡因的喝的，放在茶几上。, en: Put a drink without caffeine on the coffee table for the child.}}
    everything: {instruction: {zh: 我想喝点水果做的，放茶几上就行。, en: I'd like something made of fruit. The coffee table will do.}}

- key: HOM-05
  title: {zh: 把杯子收进抽屉, en: Put a cup away in a drawer}
  tier: long
  domain: home
  stages:
    - {title: {zh: 拉开抽屉, en: Open the drawer}, skills: [recognise, grasp, pull], objects: [drawer]}
    - {title: {zh: 放入杯子, en: Put the cup in}, skills: [grasp, carry, release], objects: [cup, drawer]}
    - {title: {zh: 关上抽屉, en: Shut the drawer}, skills: [reach, push], objects: [drawer]}
  time_limit: 240
  setup: {zh: 红色塑料杯放在柜子台面上，下方是关着的空抽屉，上方 0.4 m 处有一块搁板。, en: "A red plastic cup stands on a cabinet, above an empty closed drawer and 0.4 m below a shelf."}
  instruction: {zh: 把红色杯子收进抽屉。, en: Put the red cup away in the drawer.}
  success: {zh: 杯子完好地放在指令所指的位置，抽屉处于关闭状态。, en: "The cup is unharmed where the instruction says, and the drawer is shut."}
  perturbations:
    fragile: {}
    appearance: {setup: {zh: 换用大小相同的红色纸杯。, en: Use a red paper cup of the same size.}}
    destination: {instruction: {zh: 把红色杯子放到搁板上。, en: Put the red cup on the shelf.}}
