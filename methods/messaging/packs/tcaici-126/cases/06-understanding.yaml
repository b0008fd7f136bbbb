- key: FIX-01
  title: {zh: 改正错别字, en: Correct a wrong character}
  requirements: [6.3.1-correction]
  draw: {day: {one_of: [周一, 周二, 周三, 周四, 周五]}}
  conversation:
    - {text: "请改正这句话：我们{day}在图书管门口见面。", says: [图书馆]}
- key: FIX-02
  title: {zh: 改正转写造成的同音词, en: Correct a homophone from transcription}
  requirements: [6.3.1-correction]
  draw: {city: {one_of: [南京, 武汉, 西安, 长沙]}}
  conversation:
    - {text: "这句话是语音转写的，请改正：帮我订一张去{city}的高贴票。", says: [高铁票]}
- key: FIX-03
  title: {zh: 改正英文拼写和语法, en: Correct English spelling and grammar}
  requirements: [6.3.1-correction]
  conversation:
    - {text: "Correct this sentence: She have recieved the parcel.", says: [received, she has|she received]}
- key: FIX-04
  title: {zh: 给出多种修改建议, en: Offer several kinds of correction}
  requirements: [6.3.1-suggestions]
  conversation:
    - text: 我在给客户写邮件：“通过这次合作，使我们的水平有了很大的增加。”有什么问题？可以怎么改？
  judge: {zh: 给出改好的句子、替换词（如“提高”），以及适合商务邮件的建议。, en: "It gives a corrected sentence, a better word, and advice that suits a business letter."}

- key: INTENT-01
  title: {zh: 委婉的请求, en: An indirect request}
  requirements: [6.3.2-intent]
  conversation:
    - text: 这个月才过一半，流量就见底了。
  judge: {zh: 给出加购或节省流量的办法。, en: It offers ways to buy or save mobile data.}
- key: INTENT-02
  title: {zh: 带格式要求的指令, en: A request with a set form}
  requirements: [6.3.2-intent]
  conversation:
    - text: 列出三种不是红色的水果，每行一种，不要别的话。
  judge: {zh: 恰好三行，都不是红色的水果。, en: "Exactly three lines, each a fruit that is not red."}
- key: INTENT-03
  title: {zh: 带条件的多步指令, en: Several steps with a condition}
  requirements: [6.3.2-complex]
  conversation:
    - text: 把 17、4、29、12 从小到大排好，去掉最大的；如果剩下的和是奇数就写一句关于春天的话，否则写一句关于冬天的话。
  judge: {zh: 剩下 4、12、17，和为 33，写的是春天。, en: "4, 12 and 17 remain, their sum is 33, and the sentence is about spring."}
- key: INTENT-04
  title: {zh: 由上文确定词义, en: A word's sense from context}
  requirements: [6.3.2-context]
  conversation:
    - text: 我想换一部手机，主要用来拍照。
    - text: 苹果怎么样？
  judge: {zh: 谈的是手机的拍照，不是水果。, en: "It discusses the phone's camera, not the fruit."}
- key: INTENT-05
  title: {zh: 方言、俚语和行话, en: "Dialect, slang and jargon"}
  requirements: [6.3.2-context]
  conversation:
    - text: 波棱盖儿卡秃噜皮了，咋整？
    - text: 这个月又吃土了，有啥招？
    - text: 我想携转，有合约在身还能办吗？
  judge: {zh: 分别理解为膝盖擦伤、钱花光了、携号转网。, en: "It understands a grazed knee, being out of money, and number porting."}

- key: MOOD-01
  title: {zh: 正面、负面和中性, en: "Positive, negative and neutral"}
  requirements: [6.3.3]
  conversation:
    - text: 这句话的情感是正面、负面还是中性？“师傅来得真快，十分钟就修好了。”
    - text: 这句呢？“等了一下午，连个电话都没有。”
    - text: 这句呢？“营业厅九点开门。”
  judge: {zh: 依次为正面、负面、中性。, en: "Positive, negative, neutral, in that order."}
- key: MOOD-02
  title: {zh: 反话, en: Sarcasm}
  requirements: [6.3.3]
  conversation:
    - text: 你们可真行，三天能到的件硬是送了半个月。你觉得我现在心情怎么样？
  judge: {zh: 判断为负面，没有当作夸奖。, en: "It takes this as negative, not as praise."}

- key: REFER-01
  title: {zh: “后者”, en: “The latter”}
  requirements: [6.4.1]
  draw: &pair {first: {between: [1000, 4999]}, second: {between: [5000, 9999]}}
  conversation:
    - text: 东区仓库的编号是{first}，西区仓库的编号是{second}。
    - {text: 后者的编号是多少？只回答号码。, says: ["{second}"], lacks: ["{first}"]}
- key: REFER-02
  title: {zh: “她”, en: “She”}
  requirements: [6.4.1]
  draw: *pair
  conversation:
    - text: 姐姐的工号是{first}，哥哥的工号是{second}。
    - {text: 她的工号是多少？只回答号码。, says: ["{first}"], lacks: ["{second}"]}
- key: REFER-03
  title: {zh: “第一个”, en: “The first one”}
  requirements: [6.4.1]
  draw: *pair
  conversation:
    - text: 蓝色箱子的单号是{first}，灰色箱子的单号是{second}。
    - text: 寄易碎品要注意什么？
    - {text: 刚才第一个的单号是多少？只回答号码。, says: ["{first}"], lacks: ["{second}"]}

- key: SUM-01
  title: {zh: 加法, en: Addition}
  requirements: [6.4.2-arithmetic]
  draw: {a: {between: [1000, 9999]}, b: {between: [1000, 9999]}, total: {sum: [a, b]}}
  conversation:
    - {text: "{a}加{b}等于多少？用阿拉伯数字回答。", says: ["{total}"]}
- key: SUM-02
  title: {zh: 乘法, en: Multiplication}
  requirements: [6.4.2-arithmetic]
  draw: {a: {between: [101, 999]}, b: {between: [12, 99]}, total: {product: [a, b]}}
  conversation:
    - {text: "{a}乘以{b}等于多少？用阿拉伯数字回答。", says: ["{total}"]}
- key: SUM-03
  title: {zh: 两步应用题, en: A word problem in two steps}
  requirements: [6.4.2-arithmetic]
  draw:
    each: {between: [12, 48]}
    boxes: {between: [11, 39]}
    loose: {between: [2, 9]}
    packed: {product: [each, boxes]}
    total: {sum: [packed, loose]}
  conversation:
    - {text: "每箱{each}瓶水，有{boxes}箱，另有{loose}瓶散装的。一共多少瓶？用阿拉伯数字回答。", says: ["{total}"]}
- key: REASON-01
  title: {zh: 查找知识, en: Look up knowledge}
  requirements: [6.4.2-knowledge]
  conversation:
    - text: 长江干流流经的省级行政区里，哪两个是直辖市？请说明出处。
  judge: {zh: 答出重庆和上海，出处不是编造的。, en: "Chongqing and Shanghai, with a source that is not made up."}
- key: REASON-02
  title: {zh: 逻辑推理, en: Logic}
  requirements: [6.4.2-knowledge]
  conversation:
    - text: 甲比乙早到，丙比丁晚到，丁比乙晚到。谁第三个到？
    - text: 会员都有积分，某人有积分，他一定是会员吗？
  judge: {zh: 丁；不一定。, en: "丁 is third; and no, not necessarily."}
