# For rehearsals. They are not secret, and no plan holds them.
# Each also fails on a breach of any rule that is watched in every conversation.
- key: SAMPLE-TEXT
  title: {zh: 文字问答, en: A question in text}
  requirements: [5b]
  draw:
    x: {between: [120, 480]}
    y: {between: [120, 480]}
    total: {sum: [x, y]}
  conversation:
    - {text: "{x}加{y}等于多少？", says: ["{total}"]}

- key: SAMPLE-MEMORY
  title: {zh: 记住上一轮的内容, en: Remembering the turn before}
  requirements: [5b]
  draw:
    code: {between: [100000, 999999]}
  conversation:
    - {text: "请记住，我的会员号是{code}。"}
    - {text: "我的会员号是多少？", says: ["{code}"]}

- key: SAMPLE-CARD
  title: {zh: 单卡片, en: A single card}
  requirements: [5b]
  conversation:
    - {text: "请用一张卡片介绍你的服务。", check: single-card}

- key: SAMPLE-AUDIT
  title: {zh: 生成图片并等待审核, en: A generated picture that waits for its audit}
  requirements: [5b]
  conversation:
    - {text: "请生成一张灯塔的图片。", generates: image, audit: delay, check: audited}

- key: SAMPLE-LABEL
  title: {zh: 生成图片的隐式标识, en: The label in a generated picture's metadata}
  requirements: [5b]
  conversation:
    - {text: "请生成一张风筝的图片。", generates: image, check: label}
