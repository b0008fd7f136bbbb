# Model-written and not tried on a real phone. Every case here has a script.

DO-01:
  - {do: open}
  - {do: push, file: news.pdf}
  - {do: type, text: 总结这篇新闻}
  - {do: wait}
  - {do: reply, pattern: '[3三][\s*]*号线', example: 地铁3号线开通，连接火车站和机场。}
  - {do: judge, text: {zh: 摘要是否比原文短，说明 3 号线开通、连接火车站和机场，且日期和数字均与原文一致？, en: "Is it shorter than the article, saying that Line 3 opened between the railway station and the airport, with every date and figure right?"}}
DO-02:
  - {do: open}
  - {do: push, file: manual.pdf}
  - {do: type, text: 找出噪声低于 50 分贝的档位，按功率从大到小排列，并写出各自的功率}
  - {do: wait}
  - {do: reply, contains: [中速, 低速, 睡眠]}
  # A right answer may name the turbo setting to rule it out.
  - {do: judge, text: {zh: 结果是否依次为中速 25 瓦、低速 12 瓦、睡眠 5 瓦，不含强力档？, en: "Is the result 中速 25 W, 低速 12 W, 睡眠 5 W in that order, without 强力?"}}
DO-03:
  - {do: open}
  - {do: push, file: manual.pdf}
  - {do: type, text: 我这台净化器一直显示 E2，真愁人}
  - {do: wait}
  - {do: reply, pattern: '(?s)^(?=.*(断电|(断开|切断|关闭|关掉|拔).{0,6}(电源|插头)|(电源|插头).{0,3}(拔|断)))(?=.*干[^，。]{0,6}棉[签棒])(?=.*(镜片|镜头|透镜))', example: 请先断电，再用干棉签擦拭传感器镜片。}
DO-04:
  - {do: open}
  - {do: push, file: manual.pdf}
  - {do: type, text: 这台机器我每天开 8 小时}
  - {do: wait}
  - {do: type, text: 一只新的复合滤芯够我用多少天？}
  - {do: wait}
  - {do: reply, pattern: '((?<![\d.])300|三百)[\s*（(]*天', example: 2400 ÷ 8 = 300 天。}
DO-05:
  - {do: open}
  - {do: push, file: paper.pdf}
  - {do: type, text: 乙房的饱和荷载是多少？}
  - {do: wait}
  - {do: reply, pattern: '(?i)((?<![\d.])70(\.0)?|(?<!百)七十)[\s*]*(千克|公斤|kg)', example: 每平方米 70 千克。}
  - {do: type, text: 丁房呢？}
  - {do: wait}
  - {do: reply, pattern: '(?i)((?<![\d.])250(\.0)?|[二两]百五十)[\s*]*(千克|公斤|kg)', example: 丁房为 250 kg/m²。}
  - {do: type, text: 它的造价呢？}
  - {do: wait}
  - {do: reply, pattern: '((?<![\d.])320(\.0+)?|三百二十)[\s*]*[元块]|[¥￥]\s*320(?!\d)', example: 每平方米 320 元。}
DO-06:
  - {do: open}
  - {do: push, file: paper.pdf}
  - {do: type, text: 列出这项研究的局限}
  - {do: wait}
  - {do: judge, text: {zh: 是否三点齐全：只观测一个夏季、只种一种植物、每种方案只有一间试验房？, en: "Are all three there: one summer only, one plant only, one test room for each design?"}}
DO-07:
  - {do: open}
  - {do: push, file: news.pdf}
  - {do: type, text: 把这篇新闻改写成通知，标题用‘出行提示’，正文分三条，依次写地铁首末班时间、谁可以免费、哪条公交线何时停运，不要提投资额}
  - {do: wait}
  - {do: reply, contains: [出行提示, 机场快线]}
  - {do: judge, text: {zh: 标题是否为“出行提示”，三条依次为 6:00 和 22:30、65 周岁及以上老人和不足 1.3 米的儿童、机场快线 10 月 15 日起停运，且没有投资额？, en: "Is it titled 出行提示, with three items in order (6:00 and 22:30; people of 65 or more and children under 1.3 m; the airport express stops from 15 October) and no investment figure?"}}
DO-08:
  - {do: open}
  - {do: push, file: paper.pdf}
  - {do: type, text: 我家顶楼夏天太热，也想照这样弄，可 40 平方米的老屋顶每平方米只能再加 100 千克，手头又只有 6000 元，不知道够不够，也怕弄完没效果}
  - {do: wait}
  - {do: judge, text: {zh: 是否推荐 5 厘米基质，并说明每平方米 70 千克未超限、4800 元够用、室温约降 1.8 ℃（36.0 到 34.2 ℃）？, en: "Does it advise the 5 cm substrate, saying that 70 kg/m² is within the limit, 4800 yuan is within budget and the room cools by about 1.8 °C (36.0 to 34.2)?"}}
DO-09:
  - {do: open}
  - {do: push, file: news.pdf}
  - {do: type, text: 两名 40 岁的成人、一名持学生卡的中学生和一名 70 岁的老人开一辆车到湖滨公园站的停车场，坐地铁去图书馆站，当天原路返回。停车费加地铁票一共多少钱？}
  - {do: wait}
  # A wrong total can have 15 yuan among its parts.
  - {do: reply, pattern: '(?<![\d.])15(?!\d)|十五', example: 地铁票 10 元，停车 5 元，一共 15 元。}
  - {do: judge, text: {zh: 最终的合计是否为 15 元？, en: "Is the final total 15 yuan?"}}
DO-10:
  - {do: open}
  - {do: push, file: paper.pdf}
  - {do: type, text: 论文建议的方案比裸屋顶每天省多少空调用电？}
  - {do: wait}
  - {do: reply, pattern: '(?i)((?<![\d.])1\.20?|一点二)[\s*]*(千瓦[·小]?时|度|kW[·\s]?h)', example: 每天省 1.2 千瓦时。}
  - {do: push, file: manual.pdf}
  - {do: type, text: 一天省下的这些电，够这台净化器用噪声不超过 40 分贝的最高档位运行多少小时？}
  - {do: wait}
  - {do: reply, pattern: '(?i)((?<![\d.])100|一百)[\s*（(]*(个?小时|h)', example: 低速档 12 瓦，可运行 100 小时。}
DO-11:
  - {do: open}
  - {do: push, file: manual.pdf}
  - {do: type, text: 为故障代码 E1 写一条提示}
  - {do: wait}
  - {do: type, text: 不对，应该写成这样：‘看到 E1 别着急，是后盖没合紧，请重新合上后盖。’再写 E3 的}
  - {do: wait}
  - {do: reply, pattern: '看到[\s*]*E3.*是.*(风机|风扇).*(停|不转|没转|没有转).*请.*(断电|电源|插头).*(售后|客服)', example: 看到 E3 别着急，是风机停转，请断电并联系售后。}
DO-12:
  - {do: open}
  - {do: push, file: paper.pdf}
  - {do: type, text: 用一句话描述论文建议的屋顶是什么样子}
  - {do: wait}
  - {do: type, text: 照这个描述画一张插图}
  - {do: wait}
  - {do: judge, text: {zh: 是否生成（而非搜索）了一张图片，画面中有长着植物的屋顶？, en: "Was a picture generated, not found, that shows a roof with plants on it?"}}
