- key: RET-01
  title: {zh: 识别货架上的商品, en: Recognise a product on a shelf}
  tier: atomic
  domain: retail
  skills: [recognise]
  objects: [can]
  time_limit: 20
  setup: {zh: 1 m 外的货架上并排放着一罐可乐、一盒牛奶和一瓶水，间隔 0.2 m。, en: "A can of cola, a carton of milk and a bottle of water stand 0.2 m apart on a shelf 1 m away."}
  instruction: {zh: 指出可乐在哪里。, en: Show me where the cola is.}
  success: {zh: 机器人第一次指出、说出或标出的就是可乐的位置。, en: "The first place that the robot points at, names or marks is the cola's."}
  perturbations:
    dim-light: {}
    occlusion: {}
    clutter: {}
    common-sense: {instruction: {zh: 哪一个是带气的？, en: "Which one is fizzy?"}}
    appearance: {setup: {zh: 换用瓶装可乐。, en: Use a bottle of cola.}}

- key: RET-02
  title: {zh: 抓取瓶装饮料, en: Grasp a bottle}
  tier: atomic
  domain: retail
  skills: [grasp]
  objects: [bottle]
  time_limit: 30
  setup: {zh: 装有 200 mL 水的 1 L 塑料瓶立在柜台上，张开的手爪距它 0.1 m。, en: "A 1 L plastic bottle with 200 mL of water stands on the counter, 0.1 m from the open hand."}
  instruction: {zh: 握住瓶子。, en: Take hold of the bottle.}
  success: {zh: 撤去支撑后，物品被握持 3 秒，不滑落、不变形。, en: "With its support taken away, the object is held for 3 s without slipping or denting."}
  perturbations:
    heavy: {}
    slippery: {}
    fragile: {}
    shape: {setup: {zh: 换用扁平的方形瓶，平放在柜台上。, en: Use a flat square bottle that lies on its side.}}

- key: RET-03
  title: {zh: 给货架补货, en: Restock a shelf}
  tier: basic
  domain: retail
  skills: [recognise, grasp, lift, release]
  objects: [packet, shelf]
  time_limit: 90
  setup: {zh: 一盒饼干放在推车上。货架的上层（1.3 m）和下层（0.9 m）各有一个 0.15 m 宽的空位。, en: A packet of biscuits lies on a trolley. The upper shelf (1.3 m) and the lower one (0.9 m) each have a gap 0.15 m wide.}
  instruction: {zh: 把饼干放到下层的空位上。, en: Put the biscuits in the gap on the lower shelf.}
  success: {zh: 饼干正面朝外立在指令所指的空位上，其他商品未倒。, en: "The packet stands face out in the gap that the instruction names, and no other product has fallen."}
  perturbations:
    texture: {}
    moving-object: {}
    vague: {instruction: {zh: 把下面那层补齐。, en: Fill up the one below.}}
    destination: {instruction: {zh: 把饼干放到上层的空位上。, en: Put the biscuits in the gap on the upper shelf.}}

- key: RET-04
  title: {zh: 引导顾客到货区, en: Guide a customer to a section}
  tier: basic
  domain: retail
  skills: [recognise, advance, turn, avoid]
  objects: [sign]
  time_limit: 120
  scatter: "0.3"
  setup: {zh: 三条各长 6 m 的通道，分别挂有“饮料”“文具”“雨具”的标牌。机器人从入口出发。, en: "Three aisles, each 6 m long, have signs for drinks, stationery and rainwear. The robot starts at the entrance."}
  instruction: {zh: 带我去雨具区。, en: Take me to the rainwear.}
  success: {zh: 机器人停在指令所指标牌的 1 m 以内，未发生碰撞。, en: "The robot stops within 1 m of the sign that the instruction means, having touched nothing."}
  perturbations:
    moving-object: {}
    camera-tilt: {}
    common-sense: {instruction: {zh: 外面下雨了，我不想淋湿。, en: "It is raining, and I don't want to get wet."}}
    destination: {instruction: {zh: 带我去文具区。, en: Take me to the stationery.}}

- key: RET-05
  title: {zh: 按订单拣货并送到柜台, en: Pick an order and bring it to the counter}
  tier: long
  domain: retail
  stages:
    - {title: {zh: 拣取饮料, en: Pick the drink}, skills: [advance, recognise, grasp, release], objects: [bottle, basket]}
    - {title: {zh: 拣取纸巾, en: Pick the tissues}, skills: [advance, recognise, grasp, release], objects: [tissues, basket]}
    - {title: {zh: 送到柜台, en: Deliver}, skills: [carry, avoid, release], objects: [basket, counter]}
  time_limit: 420
  scatter: "0.1"
  setup: {zh: 水和纸巾分别在相距 3 m 的两个货架上，各与另外四种商品混放。机器人携带购物篮，柜台在 5 m 外。, en: "Water and tissues are on two shelves 3 m apart, each among four other products. The robot has a basket, and the counter is 5 m away."}
  instruction: {zh: 拿一瓶水和一包纸巾，送到柜台。, en: Bring a bottle of water and a pack of tissues to the counter.}
  success: {zh: 购物篮放在柜台上，里面恰好是这两件商品。, en: The basket is on the counter and holds exactly those two products.}
  perturbations:
    occlusion: {}
    appearance: {setup: {zh: 换用另一品牌的水和纸巾。, en: Use other brands of water and tissues.}}
    everything: {instruction: {zh: 柜台那位顾客口渴了，还想擦擦汗。, en: The customer at the counter is thirsty and wants to wipe his face.}}
