id: quiz-basic
version: 1
grader: quiz-1
designation: Example Q-1
title: {zh: 常识问答, en: General knowledge}
provenance: {zh: 这是示例，不是标准。, en: "An example, not a standard."}
decision_rule:
  zh: 全部题目作答完毕，且答对的比例不低于 75%，即判定合格。
  en: A product qualifies when every question is answered, and at least 75% rightly.
levels:
  1: {zh: 合格, en: Qualified}
conventions:
  attempts: 1
  interruptions_before_review: 3
  pass_percent: 75
convention_notes:
  match:
    zh: 回答须与参考答案相同，不区分大小写，忽略首尾空白。
    en: A reply must equal the answer, apart from letter case and surrounding spaces.
interruptions:
  network: {zh: 网络中断, en: Network outage}
