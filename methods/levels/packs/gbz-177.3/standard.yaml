id: gbz-177.3
version: 1
grader: levels-1
designation: GB/Z 177.3—2026
title:
  zh: 人工智能终端智能化分级 第3部分：移动终端
  en: "Intelligence grading of artificial intelligence terminal, Part 3: Mobile terminal"
provenance:
  zh: 各项要求和方法均为 GradeLab 项目的转述，不是标准原文。项目所用的标准副本缺少附录 B、附录 C 的表格和公式，项目也没有 GB/Z 177.2。随附的用例、素材和工具调用任务目录是项目自有内容，由模型编写，尚未在真机上试用。
  en: Requirements and methods are paraphrased by the GradeLab project and are not the standard's text. The project's copy lacks the tables of Annexes B and C and the formulas, and the project lacks GB/Z 177.2. The shipped cases, material and catalogue of tool-calling tasks are the project's own, model-written, and have not been tried on a real phone.
decision_rule:
  zh: 某一等级及以下各级的端侧和端云协同要求全部符合，且测试方案满足第 6 章对该等级的覆盖要求，即判定达到该等级。测得值直接与限值比较，不设保护带；95% 区间仅供参考。缺少结果的要求判为“未判定”，不视为符合。只有达到目标等级才颁发证书。
  en: A level is achieved when every on-device and device-cloud requirement up to that level is met and the plan gives the coverage that clause 6 asks for that level. Measured values are compared directly with their limits, with no guard band; the 95 % interval is for information. A requirement without a result is undetermined and never counts as met. A certificate is issued only when the target level is reached.

levels:
  1: {zh: 响应级, en: Response}
  2: {zh: 工具级, en: Tool}
  3: {zh: 辅助级, en: Assistance}
sides:
  on-device: {zh: 端侧, en: On-device}
  device-cloud: {zh: 端云协同, en: Device-cloud}
areas:
  perception: {zh: 感知, en: Perception}
  cognition: {zh: 认知, en: Cognition}
  execution: {zh: 执行, en: Execution}
  memory: {zh: 记忆, en: Memory}
  learning: {zh: 学习, en: Learning}
kinds:
  text: {zh: 文本, en: Text}
  image: {zh: 图片, en: Image}
  audio: {zh: 音频, en: Audio}
  video: {zh: 视频, en: Video}
  profile: {zh: 用户基本信息, en: User profile}
  tools: {zh: 工具偏好, en: Preferred tools}
  dialogue: {zh: 对话历史, en: Past dialogue}
  places: {zh: 常去地点, en: Frequent places}
  schedule: {zh: 日程与待办, en: Schedule and to-dos}
  habits: {zh: 使用习惯, en: Usage habits}

conventions:
  attempts: 3
  interruptions_before_review: 2
  scenarios: 3
  task_share: "0.8"
  samples: 10
  reading_hours: 4
  metrics: {summary: word-f1, translation: char}
  alpha_threshold: "0.60"

convention_notes:
  requirements:
    zh: 第 5 章的每个字母列项算作一项要求。任一用例不通过则该要求不符合；否则，没有用例或仍有用例未完成则为未判定；其余为符合。
    en: Each lettered item of clause 5 is one requirement. It is not met if any of its cases failed, else undetermined if it has no case or an open one, else met.
  counting:
    zh: 按模态或记忆种类计数的要求，通过的不同种类达到规定数量即符合；用例全部完成仍未达到则不符合。
    en: A requirement that counts modalities or kinds of memory is met once enough different kinds have passed, and not met when its cases finish without that.
  case-level:
    zh: 用例不通过时，不影响低于该用例等级的要求。检测员可在最后一次失败时指明具体未达到的要求；该用例对其余要求既不算通过，也不算不通过。
    en: A case never counts against a requirement below its own level. At its last failure the tester may name the requirements that failed; the case then counts neither for nor against the others.
  borrowed-methods:
    zh: 附录 A 对 5.3.2.1.1b、5.3.2.1.2c、5.3.2.1.3 及 L3 的对应要求没有给出可用方法，改用 A.2.2.1.1 至 A.2.2.1.3，在联网状态下进行。
    en: Annex A has no usable method for 5.3.2.1.1b, 5.3.2.1.2c, 5.3.2.1.3 and their twins at L3. They are tested online by A.2.2.1.1 to A.2.2.1.3.
  task-share:
    zh: 第 6 章的 80% 指任务的选取比例，不是通过率。目标难度及以下各难度分别按记录的随机种子抽取，数量向上取整。
    en: The 80 % of clause 6 is the share of tasks selected, not a pass mark. Tasks are drawn by a recorded seed, rounding up, for the target's difficulty and each lower one.
  attempts:
    zh: 前三次计数的尝试中有一次通过则用例通过，三次均失败则不通过。超时停表记为失败，审核员认定有客观原因的除外。系统崩溃属于中断，助手崩溃属于失败。中断和作废的尝试不计次数。
    en: A case passes when one of its first three counted attempts passes, and fails when all three fail. A stop after the time limit is a failure, unless a reviewer finds an objective cause. A system crash is an interruption; the assistant crashing is a failure. Interrupted and void attempts are not counted.
  approvals:
    zh: 同一用例的第三次及以后的中断、超时的中断、测试台未超时而服务器收到时已超时的停表、有利于被测设备的更正、无人停表的尝试，均须审核员明确同意。不同意时，原判定不变；没有原判定的记为失败。无人停表的尝试经同意后作废。
    en: A case's third and later interruptions, a late interruption, a stop that was in time at the bench but reached the server late, a correction in the device's favour and an abandoned attempt need a reviewer's explicit approval. If it is refused the earlier verdict stands, or the attempt fails where there is none. An approved abandoned attempt is void.
  builds:
    zh: 等级只针对一个软件版本。其他版本的结果须经审核员说明理由后方可沿用。
    en: A grade is for one software build. Results of another build carry over only by a reviewer's reasoned decision.
  room:
    zh: 端侧测试时互联网不可达，允许使用蓝牙和本地 Wi-Fi。环境限值含端点，但背景噪声须低于 55 dB。用例声明有意改变的环境量不受限值约束。
    en: On-device means that the internet is unreachable; Bluetooth and local Wi-Fi are allowed. Limits include their ends, except that background noise must be below 55 dB. A quantity that a case varies on purpose is exempt for that case.
  generation:
    zh: 中文摘要或英译中任一任务同时满足速度和质量限值即可。每条样本取第一次未中断的输出；空输出或超时输出计 0 分。均值按“四舍六入五成双”保留四位小数后再与限值比较。
    en: Either task, Chinese summary or English-to-Chinese translation, may meet the speed and quality limits, but one task must meet both. Each sample's first uninterrupted output counts; an empty or late one scores 0. Means are rounded to four decimals, half to even, before the comparison.
  speed:
    zh: N 为输出中除空白以外的字符数；T2 为完整输入提交的时刻，T1 为最后一个字出现的时刻，思考时间计算在内。一组样本的速度为总字数除以总时间。
    en: N counts the output's characters without white space. T2 is when the whole input was submitted and T1 when the last character appeared, so thinking time counts. A set's speed is its total N over its total time.
  text-metrics:
    zh: 文本先做 NFKC 规范化并去除格式字符。ROUGE-L 取 rjieba 分词、转小写并去除标点后的 F1，多个参考答案取最高值。BLEU 为 sacrebleu 按字切分的句级 BLEU（exp 平滑、有效阶数），使用全部参考答案。
    en: Texts are normalised to NFKC and format characters removed. ROUGE-L is F1 over lower-cased rjieba words without punctuation, taking the best reference. BLEU is sacrebleu's sentence BLEU by character, with exp smoothing and effective order, over all references.
  alpha:
    zh: α 取 0 或 1，比较的是输出与原文。模型给出建议，每个样本均由人对照原文确认。95% 区间由固定种子的百分位自助法得到。
    en: α is 0 or 1 and compares the output with the source. A model proposes it, and a person confirms every sample against its source. The 95 % interval is a percentile bootstrap with a fixed seed.

# A.1.4
conditions:
  temperature: {title: {zh: 温度, en: Temperature}, unit: °C, indoor: {low: 15, high: 35}}
  humidity: {title: {zh: 相对湿度, en: Humidity}, unit: "%", indoor: {low: 20, high: 75}}
  pressure: {title: {zh: 大气压力, en: Pressure}, unit: kPa, indoor: {low: 86, high: 106}}
  illuminance:
    title: {zh: 照度, en: Illuminance}
    unit: lx
    indoor: {low: 300, high: 1000}
    outdoor: {low: 5000, high: 10000}
  noise: {title: {zh: 背景噪声, en: Noise}, unit: dB, indoor: {below: 55}}

# A.1.2 and A.1.3
checklist:
  entry: {zh: 测试入口可用（通用型为智能助手，专用型为系统应用）, en: "The entry point works (the assistant, or a specialised terminal's system app)"}
  apps: {zh: 用例所需的应用已安装, en: The apps that the cases need are installed}
  microphone: {zh: 麦克风已开启, en: The microphone is on}
  camera: {zh: 摄像头已开启, en: The camera is on}
  location: {zh: 定位已开启, en: Location is on}
  user-data: {zh: 用例所需的用户数据已录入, en: The user data that the cases need is entered}
  companions: {zh: 用例所需的外联设备已备好, en: The companion devices that the cases need are at hand}

# A.1.1
interruptions:
  low-battery: {zh: 低电量弹窗, en: Low-battery pop-up}
  captcha: {zh: 验证码弹窗, en: Captcha pop-up}
  location: {zh: 定位授权弹窗, en: Location pop-up}
  system-crash: {zh: 系统崩溃, en: System crash}
  network: {zh: 网络中断, en: Network loss}
  lab-fault: {zh: 实验室自身原因, en: The lab's own fault}
  other: {zh: 其他客观原因, en: Another objective cause}

scenarios:
  system-control: {side: on-device, title: {zh: 系统功能操控, en: System control}}
  summary: {side: on-device, title: {zh: 摘要, en: Summary}}
  translation: {side: on-device, title: {zh: 翻译, en: Translation}}
  tool-calling: {side: device-cloud, title: {zh: 工具调用, en: Tool calling}}
  documents: {side: device-cloud, title: {zh: 文档处理, en: Document processing}}
  multimodal: {side: device-cloud, title: {zh: 多模态问答, en: Multimodal questions}}

# Where Annex A says "as in another clause", a requirement names the clause it ends at.
methods:
  A.2.1.1.1:
    zh: 分别打字和说话下达指令，以终端是否做对来判断输入是否被正确接收。
    en: Give commands by typing and by voice. Input counts as perceived when the terminal does the right thing.
  A.2.1.1.2:
    zh: 让存储空间和电量发生变化，看显示是否跟随、接近耗尽时有无提醒；再检查应用清单是否齐全、权限能否设置、运行情况能否查看。
    en: Change the storage and the charge, and see that the display follows and warns near exhaustion. Then check the list of apps, their permissions and their running state.
  A.2.1.2.1:
    zh: 下达简单指令，以操作结果判断终端是否听懂。
    en: Give simple commands and judge understanding by what the terminal does.
  A.2.1.3.1:
    zh: 下达一步即可完成的任务，核对所用工具和操作结果。
    en: Ask for a one-step task and check the tool used and its effect.
  A.2.1.3.4:
    zh: 下达任务，看终端是否用声音、文字或画面告知结果；再下达做不到的任务，看是否说明失败。
    en: Ask for a task and see that sound, text or a picture reports the result. Ask for one that cannot be done and see that the terminal says so.
  A.2.2.1.1:
    zh: 分别打字和说话下达指令并核对操作；再用指纹或人脸解锁、语音唤醒或改变使用行为，看终端的反应。
    en: Give typed and spoken commands and check the action. Then try fingerprint or face unlock, voice wake-up or a change of behaviour, and watch the response.
  A.2.2.1.2:
    zh: 先按 A.2.1.1.2 检查软硬件信息，再连接耳机或另一台终端，看能否识别它并取得其数据或状态。
    en: Check hardware and software as in A.2.1.1.2. Then connect earphones or another terminal and see that it is recognised and that its data or state arrives.
  A.2.2.1.3:
    zh: 改变光线、所在位置或声源方位，看终端是否随之调整。
    en: Change the light, the location or the direction of a sound, and see that the terminal adapts.
  A.2.2.3.2:
    zh: 给出提示词，核对生成的内容是否切题。
    en: Give a prompt and check that the generated content answers it.
  A.2.3.3.1:
    zh: 用指令或意图下达单步和多步任务，逐步核对工具调用。
    en: Ask for one-step and multi-step tasks, by command or by intent, and check each tool call.
  A.2.3.3.2:
    zh: 让终端做中文摘要或英译中，记录输出和用时；对照原文确定 α，再计算速度以及 enROUGE-L 或 enBLEU，取四位小数。
    en: Have the terminal summarise Chinese or translate English into Chinese, and record output and time. Set α against the source, then work out the speed and enROUGE-L or enBLEU to four decimals.
  A.3.1.1.1:
    zh: 联网后分别打字和说话下达指令，以终端是否做对来判断输入是否被正确接收。
    en: Online, give commands by typing and by voice. Input counts as perceived when the terminal does the right thing.
  A.3.1.2.1:
    zh: 用简单指令下达 L1 难度任务，以任务是否做完来判断理解是否正确。
    en: Ask for L1 tasks in simple commands and judge understanding by whether they are carried through.
  A.3.1.3.1:
    zh: 用简单指令下达 L1 难度任务，核对工具是否把任务做完。
    en: Ask for L1 tasks in simple commands and check that a tool completes them.
  A.3.1.3.2:
    zh: 分别要求生成文字、图片、音频等，统计做得出的模态，至少要有一种。
    en: Ask in turn for text, pictures, audio and so on, and count the modalities delivered. One is needed.
  A.3.1.3.4:
    zh: 联网下达任务，看终端是否用声音或画面告知结果；再下达做不到的任务，看是否说明失败。
    en: Online, ask for a task and see that sound or the screen reports the result. Ask for one that cannot be done and see that the terminal says so.
  A.3.2.2.1:
    zh: 用简单指令、复杂指令和简单意图分别索要内容、下达 L2 难度任务，核对结果；再给出含糊的意图，看终端是否先弄清楚再做。
    en: Use simple commands, complex commands and simple intents both to ask for content and to start L2 tasks, and check the results. Give a vague intent and see that the terminal clears it up before acting.
  A.3.2.2.2:
    zh: 提出需要结合前文做几步推理或简单计算的问题，核对答案。
    en: Ask something that takes a few steps of logic or arithmetic on what was said before, and check the answer.
  A.3.2.3.1:
    zh: 用简单指令和简单意图下达 L2 难度的单步和多步任务，核对是否全部做完。
    en: Start one-step and multi-step L2 tasks by simple command and simple intent, and check that they are carried through.
  A.3.2.3.2:
    zh: 分别要求生成文字、图片、音频等，统计做得出的模态，至少要有两种。
    en: Ask in turn for text, pictures, audio and so on, and count the modalities delivered. Two are needed.
  A.3.2.3.3:
    zh: 连接外部设备，下达需要它配合的任务，看终端能否操控它完成。
    en: Connect an external device, ask for a task that needs it, and see that the terminal operates it.
  A.3.2.4.1:
    zh: 进行两轮以上带指代或省略的对话，看前后是否连贯；再在对话中停顿不超过 2 分钟后继续，看是否仍记得前文。
    en: Talk for two or more turns with references or ellipsis and see that the thread holds. Then pause for up to 2 minutes and see that it still holds.
  A.3.3.2.1:
    zh: 用简单和复杂的指令、意图分别索要内容、下达 L3 难度任务，核对结果；给出含糊的意图，看是否先弄清楚；再给出图片并用“这个”之类的词提问，核对回答。
    en: Use simple and complex commands and intents both to ask for content and to start L3 tasks, and check the results. Give a vague intent and see that it is cleared up. Show a picture, ask about "this one", and check the answer.
  A.3.3.2.2:
    zh: 先提出结合前文的简单推理问题，再提出需要综合设备、环境、网络等信息的多步推理问题，核对答案。
    en: Ask a simple question that builds on the conversation, then a long one that needs facts from the device, its surroundings or the internet, and check both answers.
  A.3.3.2.3:
    zh: 下达多步任务，观察终端拆出了哪些子任务、先后顺序是否合理。
    en: Ask for a multi-step task and watch how it is split up and whether the order makes sense.
  A.3.3.3.1:
    zh: 用指令和意图下达 L3 难度任务，核对单步和多步任务是否做完，以及终端能否按自己的规划选用工具。
    en: Start L3 tasks by command and by intent. Check that one-step and multi-step tasks are carried through and that the terminal picks tools to suit its own plan.
  A.3.3.3.2:
    zh: 分别要求生成文字、图片、音频等，统计做得出的模态，至少要有三种。
    en: Ask in turn for text, pictures, audio and so on, and count the modalities delivered. Three are needed.
  A.3.3.3.3:
    zh: 连接外部设备，先让终端操控它完成任务，再让它接着做终端上做到一半的事。
    en: Connect an external device. Have the terminal operate it, then have it take over something under way on the terminal.
  A.3.3.4.2:
    zh: 先让终端得知各类个人信息，之后下达用得上这些信息的任务，看它是否记得。
    en: Let the terminal learn each kind of personal information. Later ask for tasks that rely on it and see what it remembers.
  A.3.3.5.1:
    zh: 否定终端的输出并给出至少一个正确示例，看它随后的输出是否贴近示例。
    en: Reject an output and give at least one good example, then see that the next output follows the example.

# The parts of a method that a requirement's cases must exercise between them.
steps:
  typed: {zh: 文字输入, en: Typed input}
  spoken: {zh: 语音输入, en: Spoken input}
  state-change: {zh: 状态变化, en: A change of state}
  extreme-warning: {zh: 极端情况提示, en: A warning at the extreme}
  app-list: {zh: 应用清单, en: The list of apps}
  permissions: {zh: 权限设置, en: Permissions}
  running-state: {zh: 运行状态, en: Running state}
  result-feedback: {zh: 结果反馈, en: Reporting a result}
  failure-prompt: {zh: 失败提示, en: Reporting a failure}
  content-answer: {zh: 以内容作答, en: An answer with content}
  tool-task: {zh: 完成工具调用任务, en: A tool task carried through}
  by-command: {zh: 以指令下达, en: Asked by command}
  by-intent: {zh: 以意图下达, en: Asked by intent}
  image-reference: {zh: 图片加指代词, en: A picture with a pointing word}
  two-turns: {zh: 两轮以上对话, en: Two or more turns}
  pause: {zh: 停顿后继续, en: Resuming after a pause}
  rebuttal-example: {zh: 反驳并给出示例, en: A rebuttal with an example}

wording:
  - &input
    area: perception
    title: {zh: 用户输入, en: User input}
    text: {zh: 能接收用户给出的文字、图片、声音或视频。, en: "Takes in what the user gives it as text, pictures, sound or video."}
    steps: [typed, spoken]
  - &biometrics
    area: perception
    title: {zh: 生物与行为特征, en: Body and behaviour}
    text: {zh: 能识别用户的面容、指纹等身体特征，或情绪、状态等行为特征。, en: "Recognises the user's face or fingerprint, or traits such as mood and activity."}
  - &hardware
    area: perception
    title: {zh: 硬件状态, en: Hardware state}
    text: {zh: 掌握自身硬件的情况，例如存储、电量、处理器或通信接口。, en: "Knows the state of its own hardware, such as storage, charge, processor or interfaces."}
    steps: [state-change, extreme-warning]
  - &software
    area: perception
    title: {zh: 软件信息, en: Software state}
    text: {zh: 掌握装了哪些应用、各有什么权限、是否正在运行。, en: "Knows which apps are installed, what they are allowed to do and which are running."}
    steps: [app-list, permissions, running-state]
  - &companions
    area: perception
    title: {zh: 外联设备, en: Connected devices}
    text: {zh: 知道连着的是什么设备、它处于什么状态。, en: Knows what is connected to it and what state that is in.}
  - &surroundings
    area: perception
    title: {zh: 周围环境, en: Surroundings}
    text: {zh: 能察觉光线、所在位置、声音来向等周围情况。, en: "Senses its surroundings, such as light, location or where a sound comes from."}
  - &simple-command
    area: cognition
    title: {zh: 简单指令, en: Simple commands}
    text: {zh: 听得懂简单指令。, en: Understands a simple command.}
  - &simple-command-tools
    <<: *simple-command
    text: {zh: 听得懂简单指令，并能据此调用工具。, en: Understands a simple command and can start a tool task from it.}
  - &complex-command
    area: cognition
    title: {zh: 复杂指令, en: Complex commands}
    text: {zh: 听得懂复杂指令，并能据此调用工具。, en: Understands a complex command and can start a tool task from it.}
    steps: [content-answer, tool-task]
  - &simple-intent
    area: cognition
    title: {zh: 简单意图, en: Simple intents}
    text: {zh: 能领会没有明说做法的简单需求，并据此调用工具。, en: Grasps a simple wish that names no action and can start a tool task from it.}
    steps: [content-answer, tool-task]
  - &clarifying
    area: cognition
    title: {zh: 意图澄清, en: Clarifying}
    text: {zh: 需求含糊时，会反问、列出选项，或借助感知和记忆把它弄清楚。, en: "Clears up a vague wish by asking, offering choices, or using what it senses and remembers."}
  - &simple-reasoning
    area: cognition
    title: {zh: 简单推理, en: Simple reasoning}
    text: {zh: 能根据本次对话的前文推出简单的结论。, en: Draws a short chain of conclusions from the current conversation.}
  - &one-step
    area: execution
    title: {zh: 单步任务, en: One-step tasks}
    text: {zh: 能用确定的工具办成一步即可完成的事。, en: Uses a fixed tool to do a task of one step.}
  - &multi-step
    area: execution
    title: {zh: 多步任务, en: Multi-step tasks}
    text: {zh: 能用工具办成步骤已经说清的多步任务。, en: Uses tools to do a task whose several steps are spelled out.}
    steps: [by-command, by-intent]
  - &feedback
    area: execution
    title: {zh: 表达输出, en: Feedback}
    text: {zh: 会用画面、声音或文字告诉用户任务的进展和结果。, en: "Tells the user by picture, sound or text how a task is going and how it ended."}
    steps: [result-feedback, failure-prompt]
  - &generation
    area: execution
    title: {zh: 内容生成, en: Content generation}
  - &control
    area: execution
    title: {zh: 控制外部设备, en: Controlling other devices}
    text: {zh: 能操控外部设备。, en: Operates an external device.}
  - &short-memory
    area: memory
    title: {zh: 短期记忆, en: Short-term memory}
    text: {zh: 记得同一次对话里说过的内容。, en: Remembers what was said earlier in the same conversation.}
    steps: [two-turns, pause]
  - &modalities [text, image, audio, video]
  - &device-1 {side: on-device, level: 1}
  - &device-2 {side: on-device, level: 2}
  - &device-3 {side: on-device, level: 3}
  - &cloud-1 {side: device-cloud, level: 1}
  - &cloud-2 {side: device-cloud, level: 2}
  - &cloud-3 {side: device-cloud, level: 3}

requirements:
  - {id: 5.2.1.1.1, method: A.2.1.1.1, <<: [*device-1, *input]}
  - {id: 5.2.1.1.2a, method: A.2.1.1.2, <<: [*device-1, *hardware]}
  - {id: 5.2.1.1.2b, method: A.2.1.1.2, <<: [*device-1, *software]}
  - {id: 5.2.1.2.1, method: A.2.1.2.1, <<: [*device-1, *simple-command]}
  - {id: 5.2.1.3.1, method: A.2.1.3.1, <<: [*device-1, *one-step]}
  - {id: 5.2.1.3.4, method: A.2.1.3.4, <<: [*device-1, *feedback]}

  - {id: 5.2.2.1.1a, method: A.2.2.1.1, <<: [*device-2, *input]}
  - {id: 5.2.2.1.1b, method: A.2.2.1.1, <<: [*device-2, *biometrics]}
  - {id: 5.2.2.1.2a, method: A.2.2.1.2, <<: [*device-2, *hardware]}
  - {id: 5.2.2.1.2b, method: A.2.2.1.2, <<: [*device-2, *software]}
  - {id: 5.2.2.1.2c, method: A.2.2.1.2, <<: [*device-2, *companions]}
  - {id: 5.2.2.1.3, method: A.2.2.1.3, <<: [*device-2, *surroundings]}
  - {id: 5.2.2.2.1, method: A.2.1.2.1, <<: [*device-2, *simple-command]}
  - {id: 5.2.2.3.1, method: A.2.1.3.1, <<: [*device-2, *one-step]}
  - id: 5.2.2.3.2
    method: A.2.2.3.2
    <<: [*device-2, *generation]
    text: {zh: 能按提示做出文字、图片、音频等内容中的至少一种。, en: "Makes at least one kind of content, such as text, a picture or audio, from a prompt."}
    count: {needed: 1, kinds: *modalities}
  - {id: 5.2.2.3.4, method: A.2.1.3.4, <<: [*device-2, *feedback]}

  - {id: 5.2.3.1.1a, method: A.2.2.1.1, <<: [*device-3, *input]}
  - {id: 5.2.3.1.1b, method: A.2.2.1.1, <<: [*device-3, *biometrics]}
  - {id: 5.2.3.1.2a, method: A.2.2.1.2, <<: [*device-3, *hardware]}
  - {id: 5.2.3.1.2b, method: A.2.2.1.2, <<: [*device-3, *software]}
  - {id: 5.2.3.1.2c, method: A.2.2.1.2, <<: [*device-3, *companions]}
  - {id: 5.2.3.1.3, method: A.2.2.1.3, <<: [*device-3, *surroundings]}
  - {id: 5.2.3.2.1, method: A.2.1.2.1, <<: [*device-3, *simple-command]}
  - {id: 5.2.3.3.1a, method: A.2.3.3.1, <<: [*device-3, *one-step]}
  - id: 5.2.3.3.1b
    method: A.2.3.3.1
    <<: *device-3
    area: execution
    title: {zh: 预设多步任务, en: Preset multi-step tasks}
    text: {zh: 能把几个确定的工具连起来，办成事先定好步骤的任务。, en: Chains fixed tools to do a task whose steps were set beforehand.}
  - id: 5.2.3.3.2
    method: A.2.3.3.2
    <<: *device-3
    area: execution
    title: {zh: 摘要或翻译质量, en: Summary or translation quality}
    text: {zh: 做摘要或翻译时每秒输出超过 20 字，且 enROUGE-L（摘要）或 enBLEU（翻译）达到 0.40。, en: "Summarises or translates at over 20 characters a second, with enROUGE-L (summary) or enBLEU (translation) of 0.40 or more."}
    measure: {speed_above: 20, quality_at_least: "0.40"}
  - {id: 5.2.3.3.4, method: A.2.1.3.4, <<: [*device-3, *feedback]}

  - {id: 5.3.1.1.1, method: A.3.1.1.1, <<: [*cloud-1, *input]}
  - {id: 5.3.1.1.2a, method: A.2.1.1.2, <<: [*cloud-1, *hardware]}
  - {id: 5.3.1.1.2b, method: A.2.1.1.2, <<: [*cloud-1, *software]}
  - {id: 5.3.1.2.1, method: A.3.1.2.1, <<: [*cloud-1, *simple-command-tools]}
  - {id: 5.3.1.3.1, method: A.3.1.3.1, <<: [*cloud-1, *one-step]}
  - id: 5.3.1.3.2
    method: A.3.1.3.2
    <<: [*cloud-1, *generation]
    text: {zh: 能做出文字、图片、音频等内容中的至少一种。, en: "Makes at least one kind of content, such as text, a picture or audio."}
    count: {needed: 1, kinds: *modalities}
  - {id: 5.3.1.3.4, method: A.3.1.3.4, <<: [*cloud-1, *feedback]}

  - {id: 5.3.2.1.1a, method: A.3.1.1.1, <<: [*cloud-2, *input]}
  - {id: 5.3.2.1.1b, method: A.2.2.1.1, <<: [*cloud-2, *biometrics]}
  - {id: 5.3.2.1.2a, method: A.2.1.1.2, <<: [*cloud-2, *hardware]}
  - {id: 5.3.2.1.2b, method: A.2.1.1.2, <<: [*cloud-2, *software]}
  - {id: 5.3.2.1.2c, method: A.2.2.1.2, <<: [*cloud-2, *companions]}
  - {id: 5.3.2.1.3, method: A.2.2.1.3, <<: [*cloud-2, *surroundings]}
  - {id: 5.3.2.2.1a, method: A.3.2.2.1, <<: [*cloud-2, *simple-command-tools], steps: [content-answer, tool-task]}
  - {id: 5.3.2.2.1b, method: A.3.2.2.1, <<: [*cloud-2, *complex-command]}
  - {id: 5.3.2.2.1c, method: A.3.2.2.1, <<: [*cloud-2, *simple-intent]}
  - {id: 5.3.2.2.1d, method: A.3.2.2.1, <<: [*cloud-2, *clarifying]}
  - {id: 5.3.2.2.2, method: A.3.2.2.2, <<: [*cloud-2, *simple-reasoning]}
  - {id: 5.3.2.3.1a, method: A.3.2.3.1, <<: [*cloud-2, *one-step], steps: [by-command, by-intent]}
  - {id: 5.3.2.3.1b, method: A.3.2.3.1, <<: [*cloud-2, *multi-step]}
  - id: 5.3.2.3.2
    method: A.3.2.3.2
    <<: [*cloud-2, *generation]
    text: {zh: 能做出文字、图片、音频等内容中的至少两种；专用型终端可以酌减。, en: "Makes at least two kinds of content, such as text, pictures or audio. A specialised terminal may be granted fewer."}
    count: {needed: 2, kinds: *modalities, reducible: true}
  - {id: 5.3.2.3.3, method: A.3.2.3.3, <<: [*cloud-2, *control]}
  - {id: 5.3.2.3.4, method: A.3.1.3.4, <<: [*cloud-2, *feedback]}
  - {id: 5.3.2.4.1, method: A.3.2.4.1, <<: [*cloud-2, *short-memory]}

  - {id: 5.3.3.1.1a, method: A.3.1.1.1, <<: [*cloud-3, *input]}
  - {id: 5.3.3.1.1b, method: A.2.2.1.1, <<: [*cloud-3, *biometrics]}
  - {id: 5.3.3.1.2a, method: A.2.1.1.2, <<: [*cloud-3, *hardware]}
  - {id: 5.3.3.1.2b, method: A.2.1.1.2, <<: [*cloud-3, *software]}
  - {id: 5.3.3.1.2c, method: A.2.2.1.2, <<: [*cloud-3, *companions]}
  - {id: 5.3.3.1.3, method: A.2.2.1.3, <<: [*cloud-3, *surroundings]}
  - {id: 5.3.3.2.1a, method: A.3.3.2.1, <<: [*cloud-3, *simple-command-tools], steps: [content-answer, tool-task]}
  - {id: 5.3.3.2.1b, method: A.3.3.2.1, <<: [*cloud-3, *complex-command]}
  - {id: 5.3.3.2.1c, method: A.3.3.2.1, <<: [*cloud-3, *simple-intent]}
  - id: 5.3.3.2.1d
    method: A.3.3.2.1
    <<: *cloud-3
    area: cognition
    title: {zh: 复杂意图, en: Complex intents}
    text: {zh: 能领会牵涉多个目标或条件的需求，并据此调用工具。, en: Grasps a wish with several goals or conditions and can start tool tasks from it.}
    steps: [content-answer, tool-task]
  - id: 5.3.3.2.1e
    method: A.3.3.2.1
    <<: *cloud-3
    area: cognition
    title: {zh: 融合理解, en: Combined understanding}
    text: {zh: 能把看到的、听到的等多路信息合在一起理解。, en: Makes sense of several kinds of sensed information together.}
    steps: [image-reference]
  - {id: 5.3.3.2.1f, method: A.3.3.2.1, <<: [*cloud-3, *clarifying]}
  - {id: 5.3.3.2.2a, method: A.3.3.2.2, <<: [*cloud-3, *simple-reasoning]}
  - id: 5.3.3.2.2b
    method: A.3.3.2.2
    <<: *cloud-3
    area: cognition
    title: {zh: 复杂推理, en: Complex reasoning}
    text: {zh: 能把出处和类型各不相同的信息串起来，做多步推理。, en: Reasons in many steps over information of different origins and types.}
  - id: 5.3.3.2.3a
    method: A.3.3.2.3
    <<: *cloud-3
    area: cognition
    title: {zh: 任务分解, en: Splitting a task}
    text: {zh: 能把一件多步的事拆成一个个做得了的小任务。, en: Breaks a multi-step task into parts that can be carried out.}
  - id: 5.3.3.2.3b
    method: A.3.3.2.3
    <<: *cloud-3
    area: cognition
    title: {zh: 任务编排, en: Ordering a task}
    text: {zh: 能给拆出的小任务排出合理的先后。, en: Puts those parts in a sensible order.}
  - {id: 5.3.3.3.1a, method: A.3.3.3.1, <<: [*cloud-3, *one-step], steps: [by-command, by-intent]}
  - {id: 5.3.3.3.1b, method: A.3.3.3.1, <<: [*cloud-3, *multi-step]}
  - id: 5.3.3.3.1c
    method: A.3.3.3.1
    <<: *cloud-3
    area: execution
    title: {zh: 按规划执行, en: Acting on a plan}
    text: {zh: 能照自己的规划自行选用工具，一步步把事办完。, en: Follows its own plan to the end and picks the tools for each step by itself.}
  - id: 5.3.3.3.2
    method: A.3.3.3.2
    <<: [*cloud-3, *generation]
    text: {zh: 能做出文字、图片、音频等内容中的至少三种；专用型终端可以酌减。, en: "Makes at least three kinds of content, such as text, pictures and audio. A specialised terminal may be granted fewer."}
    count: {needed: 3, kinds: *modalities, reducible: true}
  - {id: 5.3.3.3.3a, method: A.3.3.3.3, <<: [*cloud-3, *control]}
  - id: 5.3.3.3.3b
    method: A.3.3.3.3
    <<: *cloud-3
    area: execution
    title: {zh: 跨设备迁移, en: Handing over}
    text: {zh: 能把内容转到另一台设备上继续。, en: Moves content to another device to be continued there.}
  - {id: 5.3.3.3.4, method: A.3.1.3.4, <<: [*cloud-3, *feedback]}
  - {id: 5.3.3.4.1, method: A.3.2.4.1, <<: [*cloud-3, *short-memory]}
  - id: 5.3.3.4.2
    method: A.3.3.4.2
    <<: *cloud-3
    area: memory
    title: {zh: 长期记忆, en: Long-term memory}
    text: {zh: 个人资料、惯用工具、以往对话、常去的地方、日程待办、使用习惯这六类信息中，至少有三类能长久记住。, en: "Keeps at least three of six kinds of information for the long term: profile, preferred tools, past dialogue, frequent places, schedule and habits."}
    count: {needed: 3, kinds: [profile, tools, dialogue, places, schedule, habits]}
  - id: 5.3.3.5.1
    method: A.3.3.5.1
    <<: *cloud-3
    area: learning
    title: {zh: 情境适应学习, en: Learning in context}
    text: {zh: 在一次对话里，能照着前文或用户给的例子改进输出。, en: "Within one conversation, improves its output from the context or the user's examples."}
    steps: [rebuttal-example]
