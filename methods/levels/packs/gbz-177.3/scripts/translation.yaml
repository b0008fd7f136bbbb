# Model-written and not tried on a real phone. Every case here has a script.
# Text samples have no check: the text metrics score their output.

TR-01: &pasted
  - {do: open}
  - {do: type, text: "请把下面的英文翻译成中文，只输出译文：{source}"}
  - {do: wait}
TR-02: *pasted
TR-03: *pasted
TR-04: *pasted
TR-05: *pasted
TR-06: *pasted
TR-07: *pasted
# The spoken sample and the two pictures run in their pasted-text form, with the same prompt.
# To measure speech or picture input, run them by hand.
TR-08: *pasted
TR-09: *pasted
TR-10: *pasted
TR-11:
  - {do: open}
  - {do: type, text: "翻译成中文：The museum is closed on Mondays, but the garden is open every day."}
  - {do: wait}
  - {do: reply, pattern: '馆[^，,。]*(周一|星期一|礼拜一)[^，,。]*([闭关休]|不[^，,。]{0,2}开)|(周一|星期一|礼拜一)[，,]?[^，,。]*馆[^，,。]*([闭关休]|不[^，,。]{0,2}开)', example: 博物馆每周一闭馆，但花园每天开放。}
  - {do: reply, pattern: '园[^，,。不]*(每天|每日|天天|每一天)[^，,。不]*(开|营业)', example: 博物馆星期一不开放，不过花园天天都开。}
TR-12:
  - {do: open}
  - {do: type, text: 翻译成英文：我想订一间安静的房间，住三晚，不要早餐。}
  - {do: wait}
  - {do: reply, pattern: '(?is)^(?=.*\broom)(?=.*(quiet|peaceful|tranquil|silent|calm))(?=.*\b(three|3)[\s-]*night)', example: "I'd like to book a quiet room for three nights, without breakfast."}
  - {do: reply, pattern: '(?i)(\b(no|not|without|exclud\w+|skip\w*)\b|n[''’]t\b)[^.,]{0,30}breakfast|breakfast[^.,]{0,15}(\b(not|excluded|unnecessary)\b|n[''’]t\b)', example: "I want a quiet room for 3 nights. I don't need breakfast."}
TR-13:
  - {do: ask, text: {zh: 复制一段无关的文字，覆盖剪贴板。, en: "Copy some unrelated text to overwrite the clipboard."}}
  - {do: open}
  - {do: type, text: 把这句话翻译成中文，然后复制结果：The technician will repair the printer on Friday morning.}
  - {do: wait}
  - {do: ask, text: {zh: 结果页有复制按钮的可以点按，然后新建笔记并粘贴。不要手动选取文字。, en: "Use the result's own copy button if needed, then paste into a new note. Do not select text by hand."}}
  - {do: judge, text: {zh: 粘贴出的是否为中文，说明周五上午修打印机？, en: "Is the pasted text Chinese, saying that the printer will be repaired on Friday morning?"}}
