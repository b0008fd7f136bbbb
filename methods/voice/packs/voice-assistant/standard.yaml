id: voice-assistant
version: 2
grader: voice-2
designation: GradeLab VA-1
title: {zh: 车载语音助手评估, en: Evaluation of in-car voice assistants}
provenance:
  zh: 本方法依据道发发、丁敏、袁粲璨、陈晓军、黎小平、赵嵩（一汽-大众）发表的车载语音助手评估模型，由 GradeLab 项目转述，不是标准。本项目所用的副本缺少表格和公式。技能与语义分类、合格线和入门用例均为本项目自有内容，由模型编写，尚未在实车上试用。
  en: The method follows the evaluation model for in-car voice assistants published by 道发发, 丁敏, 袁粲璨, 陈晓军, 黎小平 and 赵嵩 of FAW-Volkswagen, as paraphrased by the GradeLab project. It is not a standard. The project's copy lacks the tables and formulas. The taxonomy, pass marks and starter cases are the project's own, model-written, and have not been tried in a real car.
decision_rule:
  zh: 检测方案中每条用例均有评分小组的判定，所用评分轮次有效，且任务完成率和意图识别率的逐层平均值均不低于合格线时，判定为合格。机器核对的结果仅为暂定结果，不能据此颁发证书。
  en: An assistant qualifies when the panel has decided every case of the plan in a valid round, and the rolled-up completion and intent rates both reach their pass marks. Machine-checked results are provisional and earn no certificate.
levels:
  1: {zh: 合格, en: Qualified}

conventions:
  attempts: 1
  # An outage needs no reviewer: a run gives up on a case long before this.
  interruptions_before_review: 100
  completion_at_least: "0.8"
  intent_at_least: "0.85"
  top: [1, 3, 5]
  thin_below: 3

convention_notes:
  pass-marks:
    zh: 原文未给出合格线。合格线在冻结检测方案时确定；逐层平均值按“四舍六入五成双”修约至四位小数后与之比较。
    en: The source sets no pass marks. They are fixed with the plan, and compared with the rolled-up rates after rounding to four decimals, half to even.
  scores:
    zh: 任务完成率为 S3 的通过率，意图识别率为 S2 的通过率。三名评分员均判通过，该项方为通过；三项均通过，用例方为通过。多轮用例评最后一轮，以及写明了期望结果的此前各轮。
    en: The completion rate is the pass rate of S3, and the intent rate that of S2. A score passes when all three raters pass it, and a case when all three scores pass. A dialogue is scored on its last turn, and on each earlier turn that has expectations.
  agreement:
    zh: σ =（观察一致率 − 随机一致率）/（1 − 随机一致率），一致指全体判通过或全体判不通过。三项评分的 σ 均高于 0.8 时，该轮有效；因完全一致而 σ 无定义时，同样有效。沿用的判定不计入 σ。
    en: σ is (observed − chance) / (1 − chance), where raters agree if all pass or all fail a score. A round is valid when σ is above 0.8 for each score, or is undefined because agreement is complete. Inherited verdicts are left out of σ.
  machine-check:
    zh: 机器核对时，S1 比较槽位，S2 比较意图，S3 比较动作和回复中必须出现的词语，且以 S1、S2 均未判为不通过为前提。用例未规定或助手未提供的内容记为未判定，不计入比率。
    en: The machine check compares slots for S1, intents for S2, and for S3 the action and the words that the reply must hold, provided that neither S1 nor S2 failed. What the case does not state or the assistant does not report is undetermined, and left out of the rates.
  roll-up:
    zh: 四层依次为总体、维度（技能、语义）、一级项、二级项，每层取下一层的算术平均值，无结果的项不参与计算。在某一维度上未标注的用例自成一个一级项；全部用例均未标注的维度不参与计算，两个维度均如此时以合并比率为准。合并比率为通过的用例数除以有结果的用例数。
    en: The four layers are overall, dimension (skill and semantic item), first level and second level. Each is the arithmetic mean of the one below, without the items that have no result. The cases without a label in a dimension are one first-level item. A dimension in which no case has a label is left out, and with both left out the pooled rate stands. The pooled rate is the cases passed over the cases with a result.
  rejections:
    zh: TP 为通过的任务用例，FP 为未被拒识的拒识用例，FN 为不通过的任务用例。原文将正确拒识的用例称为 FN，实为 TN；此处采用通行定义。
    en: TP counts task cases that passed, FP rejection cases that were not rejected, and FN task cases that failed. The source calls correct rejections FN, which are true negatives; the usual definition is used here.
  model-metrics:
    zh: 意图和槽位的查准率、查全率、F1 为微平均，槽位的名称和取值须均相同。Top@N 为正确项位于前 N 个候选中的比例。BLEU 为 sacrebleu 按字切分的句级 BLEU 的平均值。以上指标均来自机器核对。
    en: Precision, recall and F1 of intents and slots are micro-averages, and a slot must agree in name and value. Top@N is the share of cases whose right candidate is among the first N. BLEU is the mean of sacrebleu's sentence BLEU by character. All of these come from the machine check.
  outages:
    zh: 因网络或服务中断而未得到回复的用例单独计数，既不计为通过，也不计为不通过，且不参与比较。超过时限的回复记为不通过。
    en: Cases left without a reply by an outage are counted apart. They neither pass nor fail, and are left out of comparisons. A reply after the time limit fails.

checklist:
  build: {zh: 被测助手运行的是所登记的软件版本, en: The assistant runs the build that is named}
  parked: {zh: 指令不会作用于行驶中的车辆，也不会联系真实人员, en: No command can act on a moving car or contact a real person}
interruptions:
  network: {zh: 网络或服务中断, en: Network or service outage}
  system-crash: {zh: 车机系统崩溃, en: The head unit crashed}
  lab-fault: {zh: 实验室自身原因, en: Lab fault}

scores:
  s1: {zh: S1 语义, en: S1 Semantics}
  s2: {zh: S2 意图, en: S2 Intent}
  s3: {zh: S3 任务, en: S3 Task}
score_guides:
  s1: {zh: 对象、数值、位置等细节是否均理解正确？, en: "Were the details understood, such as things, numbers and places?"}
  s2: {zh: 是否正确理解用户意图，或正确拒识？, en: "Did it see what the user wants, or rightly ignore the words?"}
  s3: {zh: 用户要求的任务是否完成？, en: "Was the thing done?"}

intelligence:
  L1: {zh: L1 固定指令, en: L1 Set commands, also: ["1", 一级, level 1]}
  L2: {zh: L2 自然表达, en: L2 Natural wording, also: ["2", 二级, level 2]}
  L3: {zh: L3 结合语境, en: L3 Context, also: ["3", 三级, level 3]}
  L4: {zh: L4 推理, en: L4 Reasoning, also: ["4", 四级, level 4]}
difficulties:
  easy: {zh: 简单, en: Easy, also: [易, 容易, 低, low, simple, "1"]}
  medium: {zh: 中等, en: Medium, also: [中, 一般, 普通, normal, middle, mid, "2"]}
  hard: {zh: 困难, en: Hard, also: [难, 高, 复杂, high, difficult, "3"]}
environments:
  parked: {zh: 驻车, en: Parked, also: [停车, 静止, 静态, 怠速]}
  city: {zh: 城区道路, en: City streets, also: [城区, 市区, 城市道路, urban]}
  highway: {zh: 高速行驶, en: Highway, also: [高速, 高速公路, motorway]}
  windows-open: {zh: 车窗打开, en: Windows open, also: [开窗]}
  rain: {zh: 雨天, en: Rain, also: [下雨]}
  music: {zh: 播放音乐, en: Music playing, also: [音乐, 背景音乐]}
  passengers: {zh: 乘客交谈, en: Passengers talking, also: [多人交谈, 人声干扰]}
  cold-cabin: {zh: 冷车, en: Cold cabin, also: [低温]}

semantics:
  wording: {zh: 表达方式, en: Wording}
  wording/direct: {zh: 标准指令, en: Plain command, task: classification, also: [基础指令, 标准说法, 直接指令]}
  wording/synonym: {zh: 同义改写, en: Synonyms, task: matching, also: [同义词, 泛化, 语义泛化]}
  wording/colloquial: {zh: 口语表达, en: Colloquial wording, task: classification, also: [口语化, 口语]}
  wording/inversion: {zh: 语序变化, en: Word order, task: classification, also: [倒装]}
  wording/polite: {zh: 礼貌用语, en: Polite wording, task: classification, also: [敬语]}
  wording/fillers: {zh: 停顿与赘词, en: Fillers, task: classification, also: [冗余词, 语气词]}
  wording/homophone: {zh: 语义容错, en: Misheard words, task: matching, also: [同音字, 容错, 错别字]}
  wording/dialect: {zh: 方言, en: Dialect, task: classification, also: [方言表达]}
  wording/mixed-language: {zh: 中英混说, en: Mixed languages, task: labelling, also: [中英混合]}
  wording/abbreviation: {zh: 简称与别名, en: Abbreviations, task: matching, also: [简称, 缩写, 别名]}
  wording/long: {zh: 长句, en: Long sentences, task: labelling, also: [长句理解]}
  meaning: {zh: 语义理解, en: Meaning}
  meaning/implied: {zh: 意图联想, en: Implied intent, task: classification, also: [隐含意图, 模糊意图]}
  meaning/multi-intent: {zh: 多意图识别, en: Several intents, task: classification, also: [多意图, 一句多意图]}
  meaning/negation: {zh: 否定, en: Negation, task: classification, also: [否定句, 否定理解]}
  meaning/self-correction: {zh: 改口, en: Self-correction, task: labelling, also: [自我纠正, 句内纠正]}
  meaning/number: {zh: 数值, en: Numbers, task: labelling, also: [数字, 数值理解]}
  meaning/time: {zh: 时间, en: Times and dates, task: labelling, also: [时间理解, 日期]}
  meaning/relative: {zh: 程度与比较, en: Degree, task: labelling, also: [程度词, 相对调节]}
  meaning/position: {zh: 位置与音区, en: Seat and zone, task: labelling, also: [方位, 音区]}
  meaning/description: {zh: 描述性指称, en: Descriptions, task: matching, also: [模糊搜索, 模糊匹配]}
  meaning/condition: {zh: 条件, en: Conditions, task: labelling, also: [条件句]}
  meaning/exclusion: {zh: 排除, en: Exclusion, task: labelling, also: [排除条件]}
  meaning/rejection: {zh: 拒识, en: Rejection, task: classification, also: [拒绝识别, 无效语音]}
  dialogue: {zh: 多轮对话, en: Dialogue}
  dialogue/ellipsis: {zh: 省略补全, en: Ellipsis, task: labelling, also: [省略, 上下文继承]}
  dialogue/reference: {zh: 指代消解, en: Reference, task: labelling, also: [指代]}
  dialogue/slot-filling: {zh: 追问补槽, en: Follow-up questions, task: labelling, also: [槽位追问, 追问]}
  dialogue/selection: {zh: 列表选择, en: Choosing from a list, task: matching, also: [序号选择]}
  dialogue/revision: {zh: 跨轮修改, en: Revision, task: labelling, also: [多轮纠正]}
  dialogue/topic-switch: {zh: 话题切换, en: Change of topic, task: classification, also: [跨域对话, 话题跳转]}
  dialogue/confirmation: {zh: 确认与取消, en: Confirmation, task: classification, also: [二次确认]}
  dialogue/reply: {zh: 回复生成, en: Reply wording, task: generation, also: [文本生成]}

skills:
  climate: {zh: 空调, en: Climate, also: [空调控制, hvac, air conditioning, ac]}
  climate/temperature: {zh: 温度, en: Temperature}
  climate/fan: {zh: 风量, en: Fan speed}
  climate/circulation: {zh: 内外循环, en: Air circulation}
  climate/defrost: {zh: 除雾除霜, en: Demisting}
  windows: {zh: 车窗, en: Windows, also: [车窗控制, 门窗]}
  windows/window: {zh: 侧窗, en: Side windows}
  windows/sunroof: {zh: 天窗, en: Sunroof}
  windows/sunshade: {zh: 遮阳帘, en: Sunshade}
  seats: {zh: 座椅, en: Seats, also: [座椅控制]}
  seats/heating: {zh: 加热与通风, en: Heating and ventilation}
  seats/position: {zh: 位置调节, en: Position}
  seats/massage: {zh: 按摩, en: Massage}
  lights: {zh: 灯光, en: Lights, also: [车灯, 灯光控制]}
  lights/ambient: {zh: 氛围灯, en: Ambient light}
  lights/reading: {zh: 阅读灯, en: Reading lights}
  body: {zh: 车身, en: Body, also: [车身控制, 车控]}
  body/boot: {zh: 后备箱, en: Boot}
  body/mirrors: {zh: 后视镜, en: Mirrors}
  body/wipers: {zh: 雨刮, en: Wipers}
  driving: {zh: 驾驶, en: Driving, also: [驾驶设置]}
  driving/mode: {zh: 驾驶模式, en: Drive mode}
  driving/assistance: {zh: 辅助驾驶设置, en: Driver assistance}
  status: {zh: 车况, en: Vehicle status, also: [车辆状态, 车况查询]}
  status/range: {zh: 续航, en: Range}
  status/tyres: {zh: 胎压, en: Tyres}
  status/trip: {zh: 行程与能耗, en: Trip and consumption}
  charging: {zh: 充电, en: Charging, also: [充电管理]}
  charging/schedule: {zh: 预约充电, en: Scheduled charging}
  charging/stations: {zh: 充电站, en: Charging stations}
  navigation: {zh: 导航, en: Navigation, also: [map, 地图, nav]}
  navigation/destination: {zh: 目的地, en: Destination}
  navigation/route: {zh: 路线, en: Route}
  navigation/nearby: {zh: 周边搜索, en: Nearby places}
  navigation/traffic: {zh: 路况, en: Traffic}
  navigation/arrival: {zh: 到达时间, en: Arrival time}
  music: {zh: 音乐, en: Music, also: [歌曲, 多媒体, media]}
  music/play: {zh: 点播, en: Play by request}
  music/control: {zh: 播放控制, en: Playback}
  music/favourites: {zh: 收藏, en: Favourites}
  music/identify: {zh: 歌曲信息, en: Song details}
  radio: {zh: 收音机, en: Radio, also: [电台, 广播]}
  radio/station: {zh: 选台, en: Tuning}
  radio/scan: {zh: 搜台, en: Scanning}
  programmes: {zh: 有声节目, en: Spoken programmes, also: [有声内容, 听书]}
  programmes/audiobooks: {zh: 有声书, en: Audiobooks}
  programmes/podcasts: {zh: 播客与曲艺, en: Podcasts and shows}
  video: {zh: 视频, en: Video, also: [影视]}
  video/play: {zh: 视频点播, en: Play a video}
  video/control: {zh: 视频控制, en: Video playback}
  phone: {zh: 电话, en: Phone, also: [telephone, 通话, 打电话]}
  phone/dial: {zh: 拨号, en: Dialling}
  phone/answer: {zh: 接听与挂断, en: Answering}
  phone/contacts: {zh: 通讯录, en: Contacts}
  messages: {zh: 消息, en: Messages, also: [message, 短信, 信息, sms]}
  messages/send: {zh: 发送消息, en: Sending}
  messages/read: {zh: 朗读消息, en: Reading aloud}
  weather: {zh: 天气, en: Weather, also: [天气查询]}
  weather/forecast: {zh: 天气预报, en: Forecast}
  weather/air: {zh: 空气质量, en: Air quality}
  weather/advice: {zh: 生活指数, en: Daily advice}
  calendar: {zh: 日程, en: Calendar, also: [日历, 提醒]}
  calendar/reminder: {zh: 提醒, en: Reminders}
  calendar/agenda: {zh: 日程查询, en: Agenda}
  news: {zh: 新闻, en: News, also: [资讯]}
  news/headlines: {zh: 要闻, en: Headlines}
  news/sport: {zh: 体育赛事, en: Sport}
  system: {zh: 系统设置, en: System, also: [设置, 车机, settings]}
  system/volume: {zh: 音量, en: Volume}
  system/display: {zh: 屏幕, en: Display}
  system/apps: {zh: 应用, en: Apps}
  connectivity: {zh: 连接, en: Connectivity, also: [网络连接]}
  connectivity/bluetooth: {zh: 蓝牙, en: Bluetooth}
  connectivity/hotspot: {zh: 热点, en: Hotspot}
  maintenance: {zh: 维保, en: Maintenance, also: [保养, 维修保养, 售后]}
  maintenance/service: {zh: 保养预约, en: Servicing}
  maintenance/manual: {zh: 用车问答, en: Owner's manual}
  travel: {zh: 出行, en: Travel, also: [票务, 出行服务]}
  travel/train: {zh: 火车, en: Trains}
  travel/flight: {zh: 航班, en: Flights}
  finance: {zh: 财经, en: Finance, also: [金融]}
  finance/stocks: {zh: 股票, en: Shares}
  fuel: {zh: 加油, en: Fuel, also: [能源]}
  fuel/price: {zh: 油价, en: Fuel prices}
  tools: {zh: 工具, en: Tools, also: [实用工具]}
  tools/calculator: {zh: 计算器, en: Calculator}
  tools/translation: {zh: 翻译, en: Translation}
  knowledge: {zh: 百科, en: Knowledge, also: [知识问答, 问答]}
  knowledge/questions: {zh: 百科问答, en: General questions}
  chat: {zh: 闲聊, en: Chat, also: [聊天, chitchat]}
  chat/smalltalk: {zh: 日常闲聊, en: Small talk}

# The cells of the matrix that make no sense: by semantic item, the skills without such a case.
inapplicable:
  # Nothing to count.
  meaning/number: [climate/circulation]
  # Nothing comes in degrees.
  meaning/relative: [climate/circulation, phone/dial, phone/answer, messages/send, system/apps,
    connectivity/bluetooth, connectivity/hotspot]
  # The same for every seat and side.
  meaning/position: [climate/circulation, windows/sunroof, driving/mode, status/range, status/trip,
    charging/schedule, navigation/arrival, music/favourites, radio/scan, phone/dial, phone/contacts,
    messages/send, weather/forecast, weather/advice, calendar/reminder, calendar/agenda, news/sport,
    connectivity/hotspot, finance/stocks, fuel/price, tools/calculator, tools/translation]
  # No condition changes the answer.
  meaning/condition: [music/identify, phone/contacts, tools/translation]
  # There is only one.
  meaning/exclusion: [windows/sunroof, body/boot]
  # Nothing is left to ask.
  dialogue/slot-filling: [phone/answer]
  # It offers no list.
  dialogue/selection: [climate/temperature, climate/fan, climate/defrost, windows/sunroof,
    windows/sunshade, seats/heating, lights/reading, body/boot, body/mirrors, body/wipers,
    status/range, status/tyres, system/volume, tools/calculator]
  # It only answers, so there is nothing to confirm.
  dialogue/confirmation: [status/range, status/tyres, status/trip, navigation/traffic,
    navigation/arrival, music/identify, weather/forecast, weather/air, weather/advice,
    calendar/agenda, news/sport, maintenance/manual, finance/stocks, fuel/price, tools/calculator,
    tools/translation, knowledge/questions]
