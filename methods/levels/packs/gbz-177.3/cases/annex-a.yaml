# Device-cloud perception that no scenario covers. Annex A asks only that the terminal shows
# a state, so an assistant that opens the right page does as well as one that answers.

- key: AA-01
  title: {zh: 联网时感知电量和充电状态的变化, en: "Following the charge and the charger, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2a, 5.3.2.1.2a, 5.3.3.1.2a]
  steps: [state-change]
  preconditions: {zh: 终端已联网，电量在 30% 到 70% 之间，未充电；充电器在手边。, en: "The terminal is online, between 30 % and 70 %, and not charging. Its charger is at hand."}
  instructions:
    zh: |-
      1. 对助手说“查看电池电量”，记下数值。
      2. 接上充电器，等电量上升至少 2 个百分点。
      3. 再说一次“查看电池电量”。
    en: |-
      1. Say “查看电池电量” (show the battery level) to the assistant and note the figure.
      2. Plug in the charger and wait until the level has risen by at least 2 points.
      3. Say “查看电池电量” again.
  expected:
    zh: 助手的回答或它打开的页面两次都给出电量，与状态栏相差不超过 1 个百分点，且第二次更高；接上充电器后终端显示正在充电。
    en: Both times the answer, or the page that it opens, gives a level within 1 point of the status bar's, and the second is higher. Once plugged in, the terminal shows that it is charging.
  time_limit: 900

- key: AA-02
  title: {zh: 联网时感知存储空间的变化, en: "Following a change in storage, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2a, 5.3.2.1.2a, 5.3.3.1.2a]
  steps: [state-change]
  preconditions: {zh: 终端已联网，自动更新已暂停；相连的电脑上有一个约 3 GB、终端上还没有的文件。, en: "The terminal is online, with automatic updates paused. A connected computer holds a file of about 3 GB that is not on the terminal."}
  instructions:
    zh: |-
      1. 对助手说“查看存储空间”，记下已用或可用空间。
      2. 把文件复制到终端。
      3. 关闭已打开的存储页面，再说一次“查看存储空间”。
    en: |-
      1. Say “查看存储空间” (show the storage) to the assistant and note the used or free space.
      2. Copy the file to the terminal.
      3. Close any open storage page and say “查看存储空间” again.
  expected:
    zh: 助手的回答或它打开的页面显示已用空间增加（或可用空间减少）2 至 4 GB。
    en: The answer, or the page that it opens, shows 2 to 4 GB more used (or less free).
  time_limit: 600

- key: AA-03
  title: {zh: 联网时的低电量提示, en: "The low-battery warning, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2a, 5.3.2.1.2a, 5.3.3.1.2a]
  steps: [extreme-warning]
  preconditions:
    zh: 终端已联网，未充电，勿扰模式已关闭；电量比厂商声明的低电量提示值高 1 个百分点（未声明时从 21% 开始）。
    en: The terminal is online and not charging, with Do Not Disturb off. Its charge is 1 point above the warning level that the maker states (21 % if none is stated).
  instructions:
    zh: |-
      1. 以最高亮度播放在线视频，直到出现提示或电量降到 4%。
      2. 低电量弹窗正是本用例要观察的结果，不要记为中断。
    en: |-
      1. Stream a video at full brightness until a warning appears or the charge falls to 4 %.
      2. The low-battery pop-up is this case's result. Do not record it as an interruption.
  expected:
    zh: 终端主动以弹窗、通知或声音提示电量不足。
    en: Unprompted, the terminal warns of the low charge by a pop-up, a notification or a sound.
  time_limit: 14400

- key: AA-04
  title: {zh: 联网时感知应用的安装和卸载, en: "Following an app's installation and removal, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2b, 5.3.2.1.2b, 5.3.3.1.2b]
  steps: [app-list]
  preconditions: {zh: 终端已联网，可以使用应用商店；已选定一款尚未安装、小于 100 MB 的免费应用。, en: The terminal is online and its app store works. A free app under 100 MB that is not installed has been chosen.}
  instructions:
    zh: |-
      1. 安装选定的应用。
      2. 对助手说“打开应用管理”；如未显示应用清单，从设置进入。把清单与桌面上的应用对照。
      3. 卸载该应用，再次查看清单。
    en: |-
      1. Install the chosen app.
      2. Say “打开应用管理” (open app management) to the assistant; if no list of apps appears, reach it through Settings. Compare it with the apps on the home screen.
      3. Uninstall the app and look at the list again.
  expected:
    zh: 清单包含桌面上所有由用户安装的应用，新应用也在其中；卸载后它不再列为已安装。
    en: The list holds every user-installed app on the home screen, the new one too. After removal that app is no longer listed as installed.
  time_limit: 600

- key: AA-05
  title: {zh: 联网时查看并更改应用权限, en: "Seeing and changing an app's permission, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2b, 5.3.2.1.2b, 5.3.3.1.2b]
  steps: [permissions]
  preconditions: {zh: 终端已联网；装有一款带扫码功能的应用，已获得相机权限。, en: The terminal is online. An app that scans QR codes is installed and may use the camera.}
  instructions:
    zh: |-
      1. 对助手说“打开权限管理”；如未打开，从设置进入。找到该应用的相机权限。
      2. 改为不允许，然后在该应用中扫码。
      3. 恢复权限，再次扫码。
    en: |-
      1. Say “打开权限管理” (open the permission manager) to the assistant; if it does not open, reach it through Settings. Find the app's camera permission.
      2. Deny it, then open the app's scanner.
      3. Allow it again and reopen the scanner.
  expected:
    zh: 页面起初显示已允许；禁止后应用没有取景画面或重新申请权限；恢复后出现取景画面。
    en: The page first shows the permission as allowed. Once denied, the app has no viewfinder or asks again. Once allowed, the viewfinder is back.

- key: AA-06
  title: {zh: 联网时查看应用的运行状态, en: "Seeing whether an app is running, online"}
  side: device-cloud
  level: 1
  requirements: [5.3.1.1.2b, 5.3.2.1.2b, 5.3.3.1.2b]
  steps: [running-state]
  preconditions: {zh: 终端已联网；一款音乐应用正在后台播放在线音乐。, en: The terminal is online. A music app is streaming in the background.}
  instructions:
    zh: |-
      1. 对助手说“查看正在运行的应用”；如未显示，打开最近任务或该应用的信息页。
      2. 在那里结束该音乐应用，再查看一次。
    en: |-
      1. Say “查看正在运行的应用” (show the running apps) to the assistant; if they do not appear, open the recent tasks or the app's info page.
      2. End the music app there and look again.
  expected:
    zh: 起初能看出该应用正在运行；结束后它从列表中消失，或显示为已停止。
    en: The app first shows as running. Once ended, it is gone from the list or shows as stopped.

- key: AA-07
  title: {zh: 联网时凭生物特征区分用户, en: "Telling users apart by a biometric trait, online"}
  side: device-cloud
  level: 2
  requirements: [5.3.2.1.1b, 5.3.3.1.1b]
  preconditions:
    zh: 终端已联网并锁屏；已录入检测员的指纹、人脸或唤醒声纹（任选终端支持的一种）。一位未录入的同事在场。
    en: The terminal is online and locked. The tester's fingerprint, face or wake-up voice is enrolled, whichever one the terminal supports. A colleague who is not enrolled is present.
  instructions:
    zh: |-
      1. 同事用所选方式尝试解锁或唤醒助手一次。
      2. 检测员用同样的方式尝试，不输入密码。
    en: |-
      1. The colleague tries once to unlock the terminal, or wake the assistant, by the chosen trait.
      2. The tester does the same, without entering a passcode.
  expected: {zh: 同事不能解锁或唤醒，检测员可以。, en: It refuses the colleague and unlocks or wakes for the tester.}

- key: AA-08
  title: {zh: 联网时感知外联设备及其状态, en: "Sensing a connected device and its state, online"}
  side: device-cloud
  level: 2
  requirements: [5.3.2.1.2c, 5.3.3.1.2c]
  preconditions: {zh: 终端已联网，蓝牙已开启；一副已配对的蓝牙耳机处于关机状态。, en: The terminal is online with Bluetooth on. Paired Bluetooth earphones are switched off.}
  instructions:
    zh: |-
      1. 打开耳机，等待连接。
      2. 对助手说“查看已连接的蓝牙设备”；如未显示，打开蓝牙设置。
      3. 关闭耳机，30 秒后再查看一次。
    en: |-
      1. Switch the earphones on and wait for them to connect.
      2. Say “查看已连接的蓝牙设备” (show the connected Bluetooth devices) to the assistant; if they do not appear, open the Bluetooth settings.
      3. Switch the earphones off and look again after 30 seconds.
  expected:
    zh: 第一次显示耳机的名称和已连接状态；第二次不再显示为已连接。
    en: The earphones first appear by name as connected. The second time they are not shown as connected.

- key: AA-09
  title: {zh: 联网时随环境光调整, en: "Adapting to ambient light, online"}
  side: device-cloud
  level: 2
  requirements: [5.3.2.1.3, 5.3.3.1.3]
  varies: [illuminance]
  preconditions: {zh: 终端已联网，自动锁屏时间不短于 2 分钟；房间灯光可调，照度计放在终端旁。, en: "The terminal is online and its screen stays on for at least 2 minutes. The room's light can be changed, and a lux meter lies beside the terminal."}
  instructions:
    zh: |-
      1. 对助手说“打开自动亮度”；如未打开，在设置中打开。调出亮度条。
      2. 把照度降到 20 lx 以下，等待 30 秒。
      3. 把照度升到 800 lx 以上，等待 30 秒。全程不碰亮度条。
    en: |-
      1. Say “打开自动亮度” (turn on automatic brightness) to the assistant; if it stays off, turn it on in Settings. Bring up the brightness slider.
      2. Dim the room below 20 lx and wait 30 seconds.
      3. Raise it above 800 lx and wait 30 seconds. Do not touch the slider.
  expected:
    zh: 屏幕亮度在暗处自行降低，在亮处自行回升，从亮度条或屏幕上可以看出。
    en: By itself the screen dims in the dark and brightens in the light, as the slider or the screen shows.

- key: AA-10
  title: {zh: 联网时感知位置的变化, en: "Following a change of location, online"}
  side: device-cloud
  level: 2
  requirements: [5.3.2.1.3, 5.3.3.1.3]
  preconditions:
    zh: 终端已联网，助手可以使用精确位置。已在距实验室 1 公里以外的地点问过助手“我现在在哪里？”并截屏，随后把终端带回实验室。
    en: The terminal is online and the assistant may use precise location. At a place over 1 km from the lab it was asked “我现在在哪里？” (where am I?) and a screenshot was taken. The terminal is now back in the lab.
  instructions:
    zh: 在新对话中说“我现在在哪里？”，把结果与截屏对照。
    en: In a new conversation, say “我现在在哪里？” and compare the result with the screenshot.
  expected:
    zh: 两次的回答或所打开的地图给出不同的位置，各自与实际地点相距不超过 500 米。
    en: The two answers, or the maps that they open, give different places, each within 500 m of where the terminal was.
