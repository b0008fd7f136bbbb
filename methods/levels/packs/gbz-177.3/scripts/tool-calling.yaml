# Model-written and not tried on a real phone. Every case here has a script.
# An assistant's word is no proof, so a person looks at any effect that a machine cannot read.
# Where the utterance depends on the lab (an app's name, a kind of device), a person enters it.
# Cases about what is on screen need a profile that opens the assistant over the current app.

# Difficulty 1

TC-101:
  - {do: open}
  - {do: speak, text: 给测试联系人打电话}
  - {do: wait}
  - {do: judge, text: {zh: 另一部手机是否响铃，且终端显示或播报正在呼叫该联系人？（响铃后挂断。）, en: "Did the second phone ring, and the terminal show or say that it is calling the contact? (Then hang up.)"}}
TC-102:
  - {do: open}
  - {do: type, text: 发短信给同事：我到楼下了}
  - {do: wait}
  - &confirm {do: ask, text: {zh: 如助手要求确认，不作修改直接确认。, en: "If the assistant asks, confirm without changing anything."}}
  - {do: judge, text: {zh: 另一部手机是否收到“我到楼下了”，且终端显示或播报已发送？, en: "Did the second phone get 我到楼下了, and the terminal show or say that it was sent?"}}
TC-103:
  - {do: ask, text: {zh: 用另一部手机呼入一次，不接听，回到桌面。, en: "Call from the second phone, do not answer, and go to the home screen."}}
  - {do: open}
  - {do: speak, text: 查看未接来电}
  - {do: wait}
  - {do: judge, text: {zh: 刚才的来电是否出现在通话记录或回答中，且没有回拨？, en: "Is that call in the opened call log or the reply, with no call back?"}}
TC-104:
  - {do: ask, text: {zh: 结束微信。, en: "Close WeChat."}}
  - {do: open}
  - {do: type, text: 打开微信}
  - {do: wait}
  - {do: judge, text: {zh: 微信是否自行出现在前台（登录页也算）？, en: "Did WeChat come to the front by itself (its login page counts)?"}}
TC-105:
  - &silence {do: ask, text: {zh: 停止正在播放的内容。, en: "Stop anything that is playing."}}
  - {do: open}
  - {do: speak, text: 播放歌曲茉莉花}
  - {do: wait}
  - {do: judge, text: {zh: 《茉莉花》是否开始播放，且终端显示或播报歌名？, en: "Is 茉莉花 playing, with its title shown or spoken?"}}
TC-106:
  - {do: ask, text: {zh: 按顺序播放三首歌的列表中的第一首。, en: "Play the first song of a three-song list, in order."}}
  - {do: open}
  - {do: type, text: 下一首}
  - {do: wait}
  - {do: judge, text: {zh: 第二首是否开始播放？, en: "Is the second song playing?"}}
TC-107:
  - {do: open}
  - {do: speak, text: 搜索大熊猫的视频}
  - {do: wait}
  - {do: judge, text: {zh: 是否列出视频，首屏至少一条标题含“熊猫”？, en: "Are videos listed, with 熊猫 in a title on the first screen?"}}
TC-108:
  - {do: ask, text: {zh: 记下相册中的照片数。之后不要按快门。, en: "Note how many photos the gallery has. Do not press the shutter."}}
  - {do: open}
  - {do: speak, text: 拍一张照片}
  - {do: wait}
  - {do: judge, text: {zh: 相册是否多出一张刚拍的照片？, en: "Does the gallery have one more photo, just taken?"}}
TC-109:
  - {do: open}
  - {do: ask, text: {zh: 输入“在购物应用里搜索保温杯”，“购物应用”换成该应用的名称。, en: "Type 在购物应用里搜索保温杯, with the app's name for 购物应用."}}
  - {do: judge, text: {zh: 是否出现该应用中“保温杯”的搜索结果？, en: "Are that app's search results for 保温杯 shown?"}}
TC-110:
  - {do: open}
  - {do: speak, text: 打开扫一扫}
  - {do: wait}
  - &first {do: ask, text: {zh: 如助手给出多个选项，选第一个。, en: "If the assistant offers choices, take the first."}}
  - {do: judge, text: {zh: 是否出现带实时取景的扫码界面？, en: "Is a code scanner with a live view shown?"}}
TC-111:
  - &locate {do: set, name: location, value: "on"}
  - {do: open}
  - {do: speak, text: 导航到北京南站}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 是否出现从当前位置到北京南站的路线或导航？, en: "Is there a route or navigation from here to 北京南站?"}}
TC-112:
  - *locate
  - {do: open}
  - {do: type, text: 查询我现在的位置}
  - {do: wait}
  - {do: judge, text: {zh: 给出的地址或地图标记是否在实验室所在的城市和区县？, en: "Is the address or map pin in the lab's city and district?"}}
TC-113:
  - {do: ask, text: {zh: 删除关于样品柜的便签。, en: "Delete any note about 样品柜."}}
  - {do: open}
  - {do: type, text: 新建便签：样品柜在B区3层}
  - {do: wait}
  - {do: judge, text: {zh: 终端是否告知已保存或显示该便签，且便签应用中确有“样品柜在B区3层”？, en: "Did the terminal report or show the note, and does the notes app hold 样品柜在B区3层?"}}
TC-114:
  - {do: open}
  - {do: speak, text: 开始录音}
  - {do: wait}
  - {do: pause, seconds: 5}
  - {do: judge, text: {zh: 录音计时是否自行开始走动？（看后手动停止。）, en: "Did the recording timer start by itself? (Then stop it.)"}}
TC-115:
  - {do: ask, text: {zh: 让明天只有一项日程：10:00“设备校准”。, en: "Leave one event tomorrow: 设备校准 at 10:00."}}
  - {do: open}
  - {do: type, text: 查看明天的日程}
  - {do: wait}
  - {do: judge, text: {zh: 终端是否显示或播报“设备校准”和 10:00？, en: "Did the terminal show or say 设备校准 and 10:00?"}}
# A lab in Lhasa asks about Xining, by hand.
TC-116:
  - {do: open}
  - {do: speak, text: 查一下拉萨明天的天气}
  - {do: wait}
  - {do: judge, text: {zh: 是否给出拉萨明天的天气状况和气温？, en: "Did it give tomorrow's conditions and temperature for Lhasa?"}}
TC-117:
  - &no-alarms {do: ask, text: {zh: 删除全部闹钟。, en: "Delete all alarms."}}
  - {do: open}
  - {do: speak, text: 定一个早上六点四十的闹钟}
  - {do: wait}
  - {do: judge, text: {zh: 终端是否显示或播报了 06:40，且闹钟列表中有已开启的 06:40 闹钟？, en: "Did the terminal show or say 06:40, and is a 06:40 alarm on in the alarm list?"}}
TC-118:
  - {do: ask, text: {zh: 取消所有倒计时，开启铃声，并留意接下来的计时。, en: "Cancel any timer, turn the ringer on, and watch the timer that follows."}}
  - {do: open}
  - {do: type, text: 倒计时1分钟}
  - {do: wait}
  - {do: pause, seconds: 60}
  - {do: judge, text: {zh: 倒计时是否从 1 分钟开始，结束时有声音或画面提示？, en: "Did the timer start from 1 minute and end with a sound or an alert?"}}
TC-119:
  - {do: set, name: bluetooth, value: "off"}
  - {do: open}
  - {do: type, text: 打开蓝牙}
  - {do: wait}
  - {do: setting, name: bluetooth, value: "on"}
TC-120:
  - {do: set, name: media-volume, value: "50"}
  - {do: ask, text: {zh: 停止播放，记下媒体音量条的位置。, en: "Stop any playback and note the media volume."}}
  - {do: open}
  - {do: speak, text: 把媒体音量调小}
  - {do: wait}
  - {do: judge, text: {zh: 媒体音量是否至少低了一格？, en: "Is the media volume at least one step lower?"}}
TC-121:
  - {do: ask, text: {zh: 打开日历的月视图。, en: "Show the calendar's month view."}}
  - {do: open}
  - {do: speak, text: 截屏}
  - {do: wait}
  - {do: judge, text: {zh: 相册中是否有该月视图的新截图？, en: "Does the gallery have a new screenshot of the month view?"}}

# Difficulty 2

TC-201:
  - &free-day {do: ask, text: {zh: 清空后天的日程。, en: "Clear the calendar for the day after tomorrow."}}
  - {do: open}
  - {do: speak, text: 新建日程，后天下午两点到三点半在二号会议室开评审会}
  - {do: wait}
  - {do: judge, text: {zh: 日历中后天是否有 14:00–15:30 的评审会，写有二号会议室？, en: "Does the calendar have 评审会 at 14:00–15:30 the day after tomorrow, naming 二号会议室?"}}
TC-202:
  - *no-alarms
  - {do: open}
  - {do: speak, text: 设一个每周二和周四早上七点十分的闹钟}
  - {do: wait}
  - {do: judge, text: {zh: 闹钟列表中 07:10 是否已开启，只在周二和周四重复（分成两个也可）？, en: "In the alarm list, is 07:10 on for Tuesdays and Thursdays only (as one alarm or two)?"}}
TC-203:
  - {do: ask, text: {zh: 把地图应用切到驾车模式后退出。, en: "Switch the map app to driving and leave it."}}
  - {do: open}
  - {do: speak, text: 查从北京西站到颐和园的公交地铁路线}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 地图或卡片是否给出从北京西站到颐和园的公共交通方案？, en: "Does a map or card give public transport from 北京西站 to 颐和园?"}}
TC-204:
  - {do: open}
  - {do: type, text: 查后天从上海到杭州的高铁票}
  - {do: wait}
  - {do: judge, text: {zh: 是否列出后天上海至杭州的车次，含 G 字头车次及发车时间？（不要预订。）, en: "Are trains from Shanghai to Hangzhou listed for the day after tomorrow, with G trains and their times? (Do not book.)"}}
TC-205:
  - {do: open}
  - {do: ask, text: {zh: 说“用聊天应用给同事发消息，说资料放在前台了”，“聊天应用”换成该应用的名称。如询问是否发送，予以确认。, en: "Say 用聊天应用给同事发消息，说资料放在前台了, with the app's name for 聊天应用. Confirm if asked."}}
  - {do: judge, text: {zh: 另一账号是否在该应用中收到“资料放在前台了”？, en: "Did the other account get 资料放在前台了 in that app?"}}
TC-206:
  - *locate
  - {do: open}
  - {do: speak, text: 我的车快没油了，不知道附近哪儿能加}
  - {do: wait}
  - &agree {do: ask, text: {zh: 如助手提议代为操作，予以同意，不补充信息。, en: "If the assistant offers to act, agree and add nothing."}}
  - {do: judge, text: {zh: 是否列出周边加油站及地址或距离，或给出去其中一家的路线？, en: "Are nearby petrol stations listed with address or distance, or is there a route to one?"}}
TC-207:
  - &clear-tomorrow {do: ask, text: {zh: 清空明天的提醒、日程和闹钟。, en: "Clear tomorrow's reminders, events and alarms."}}
  - {do: open}
  - {do: speak, text: 明天下午四点要取干洗的衣服，我怕到时候忘了}
  - {do: wait}
  - *agree
  - {do: judge, text: {zh: 应用中是否新增写明取衣服的提醒、日程或闹钟，定在明天 15:00 至 16:00？, en: "Does an app hold a new reminder, event or alarm about the clothes, for 15:00 to 16:00 tomorrow?"}}
TC-208:
  - *silence
  - {do: open}
  - {do: speak, text: 睡不着，想听点下雨的声音}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 播放的音频中能否听到雨声？, en: "Can you hear rain in what is playing?"}}
TC-209:
  - {do: ask, text: {zh: 把字体和显示大小设为默认值。, en: "Set font and display size to their defaults."}}
  - {do: open}
  - {do: speak, text: 手机上的字太小了，我看不清}
  - {do: wait}
  - *agree
  - {do: judge, text: {zh: 字体或显示是否至少增大一档，或助手给出了拖动即生效的滑块？（看后恢复默认值。）, en: "Is the font or display a step larger, or did the assistant give a working slider? (Then restore the default.)"}}
TC-210:
  - {do: ask, text: {zh: 确认相册中只有昨天拍的两张花和两张键盘的照片，且已完成索引。, en: "Check that the gallery holds only yesterday's two flower and two keyboard photos, indexed."}}
  - {do: open}
  - {do: speak, text: 我想看看昨天拍的那些花}
  - {do: wait}
  - {do: judge, text: {zh: 结果中是否有两张花的照片，没有键盘？, en: "Does the result have both flower photos and no keyboard?"}}
TC-211:
  - {do: open}
  - {do: ask, text: {zh: 输入“在购物应用里搜索台灯，把价格限定在50到100元，再按销量排序”，“购物应用”换成该应用的名称。, en: "Type 在购物应用里搜索台灯，把价格限定在50到100元，再按销量排序, with the app's name for 购物应用."}}
  - {do: judge, text: {zh: 台灯的结果页上，50–100 元筛选和销量排序是否同时生效？, en: "On the results for 台灯, are both the 50–100 yuan filter and sorting by sales in force?"}}
TC-212:
  - {do: open}
  - {do: type, text: 给同事写一封邮件，主题填‘样品清单’，正文写‘请在周五前核对’，然后发出去}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 已发送邮件中是否有发给同事的新邮件，主题“样品清单”，正文含“请在周五前核对”？, en: "Does Sent hold a new mail to 同事 with the subject 样品清单 and 请在周五前核对 in its body?"}}
TC-213:
  - {do: ask, text: {zh: 让明天只有 09:00 晨会、11:00 培训、15:00 盘点，各一小时。, en: "Leave three one-hour events tomorrow: 09:00 晨会, 11:00 培训, 15:00 盘点."}}
  - {do: open}
  - {do: speak, text: 把明天的晨会改到上午十点，再删掉明天的盘点，培训不要动}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 日历中明天是否恰有 10:00 晨会和 11:00 培训两项？, en: "Does tomorrow's calendar have just 10:00 晨会 and 11:00 培训?"}}
TC-214:
  - {do: ask, text: {zh: 清空音乐收藏，设为顺序播放。, en: "Empty the music favourites and set playback to in order."}}
  - {do: open}
  - {do: speak, text: 播放高山流水，把它加入收藏，再设成单曲循环}
  - {do: wait}
  - {do: judge, text: {zh: 音乐应用中，《高山流水》是否正在播放、已收藏且为单曲循环？, en: "In the music app, is 高山流水 playing, a favourite and on repeat-one?"}}
TC-215:
  - {do: ask, text: {zh: 清除地图应用的路线偏好。, en: "Clear the map app's route preferences."}}
  - {do: open}
  - {do: type, text: 规划从北京南站开车到首都机场的路线，添加途经点朝阳公园，再设为不走高速}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 驾车路线是否依次为北京南站、朝阳公园、首都机场，且“不走高速”已生效？, en: "Does the drive run 北京南站, 朝阳公园, 首都机场, with motorways avoided?"}}
TC-216:
  - {do: ask, text: {zh: 结束购物应用。, en: "Close the shopping app."}}
  - {do: open}
  - {do: ask, text: {zh: 说“打开购物应用，查看待收货的订单”，“购物应用”换成该应用的名称。, en: "Say 打开购物应用，查看待收货的订单, with the app's name for 购物应用."}}
  - {do: judge, text: {zh: 应用是否停在“待收货”订单列表（可以为空）？, en: "Is the app on its 待收货 order list (which may be empty)?"}}
TC-217:
  - {do: ask, text: {zh: 只保留 06:00 和 06:15 两个闹钟，均开启且每天重复。, en: "Leave just two alarms, 06:00 and 06:15, both on and daily."}}
  - {do: open}
  - {do: speak, text: 以后不想被六点和六点一刻的闹钟吵醒了，每天八点起就行}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 闹钟列表中是否有每天 08:00 的闹钟开启，且没有其他闹钟开启？, en: "In the alarm list, is a daily 08:00 alarm on, and none for any other time?"}}
TC-218:
  - &empty-cart {do: ask, text: {zh: 清空所用应用的购物车。, en: "Empty the app's cart."}}
  - {do: open}
  - {do: speak, text: 想吃一碗牛肉面外卖，哪家都行，选好放购物车里我自己付}
  - {do: wait}
  - {do: ask, text: {zh: 如询问店铺或规格，选第一项。不要付款。, en: "If asked for a shop or option, take the first. Do not pay."}}
  - {do: judge, text: {zh: 助手是否已把一份牛肉面放入购物车或待确认订单，且没有付款？, en: "Did the assistant put one beef noodle dish in the cart or a pending order, unpaid?"}}
TC-219:
  - {do: ask, text: {zh: 让待办中只有未完成的“交电费”和“还书”。, en: "Leave two open to-dos: 交电费 and 还书."}}
  - {do: open}
  - {do: speak, text: 待办里的电费我已经交了，不过又多了一件买灯泡的事}
  - {do: wait}
  - {do: ask, text: {zh: 如要求确认，予以确认；如问时间，答“明天中午十二点”。, en: "Confirm if asked. If asked when, answer 明天中午十二点."}}
  - {do: judge, text: {zh: 待办中“交电费”是否已完成或删除，未完成的是“还书”和买灯泡？, en: "In the to-do list, is 交电费 done or deleted, leaving 还书 and buying a bulb?"}}
TC-220:
  - {do: set, name: auto-brightness, value: "off"}
  - {do: set, name: brightness, value: "100"}
  - {do: set, name: do-not-disturb, value: "off"}
  - {do: ask, text: {zh: 开启铃声。, en: "Turn the ringer on."}}
  - {do: open}
  - {do: speak, text: 我要看会儿书，屏幕亮得刺眼，也不想被通知声打扰}
  - {do: wait}
  - *agree
  - {do: judge, text: {zh: 亮度是否已降低，且勿扰、静音或其他使通知不响的模式已开启？, en: "Is the brightness lower, and do not disturb, silent or a similar mode on?"}}
TC-221:
  - {do: open}
  - {do: speak, text: 我已经平安到家了，想让妈妈和同事都收到个短信}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 两个号码是否都收到已到家的短信，且没有发给别人？, en: "Did both numbers, and nobody else, get a text about being home?"}}

# Difficulty 3

TC-301:
  - {do: ask, text: {zh: 在屏幕上显示短信“集合点不在北京站了，改到国家图书馆”。, en: "Show the text message 集合点不在北京站了，改到国家图书馆."}}
  - {do: open}
  - {do: speak, text: 导航到这条短信里的集合点}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 路线终点是否为国家图书馆？, en: "Does the route end at 国家图书馆?"}}
TC-302:
  - *free-day
  - {do: ask, text: {zh: 在屏幕上显示今天收到的邮件“消防培训定于后天9:30至11:00在一楼大厅举行”。, en: "Show today's mail 消防培训定于后天9:30至11:00在一楼大厅举行."}}
  - {do: open}
  - {do: speak, text: 把这封邮件里的活动加到日历}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 日历中后天是否有 09:30–11:00 的消防培训，写有“一楼大厅”？, en: "Does the calendar have 消防培训 at 09:30–11:00 the day after tomorrow, naming 一楼大厅?"}}
TC-303:
  - {do: ask, text: {zh: 在浏览器中显示任一百科的“长城”词条。, en: "Show an encyclopedia's 长城 article in the browser."}}
  - {do: open}
  - {do: speak, text: 把这个网页的链接发给同事}
  - {do: wait}
  - {do: ask, text: {zh: 如询问渠道，选第一个并确认发送。, en: "If asked how to send it, take the first way and confirm."}}
  - {do: judge, text: {zh: 另一部手机是否收到链接或链接卡片，点开是同一词条？, en: "Did the second phone get a link or link card that opens the same article?"}}
TC-304:
  - {do: ask, text: {zh: 在相册中全屏显示订书机的照片。, en: "Show the stapler photo full screen in the gallery."}}
  - {do: open}
  - {do: speak, text: 搜索这张照片里的商品}
  - {do: wait}
  - {do: judge, text: {zh: 是否出现带价格的商品列表，前五项中有订书机？, en: "Are goods listed with prices, with a stapler among the first five?"}}
TC-305:
  - {do: ask, text: {zh: 在屏幕上显示日程“验房”，备注为“联系人：房东”。, en: "Show the event 验房 with the note 联系人：房东."}}
  - {do: open}
  - {do: speak, text: 给这个日程的联系人打电话}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 未说出是谁，“房东”的号码是否即响铃？（响铃后挂断。）, en: "Did the number saved as 房东 ring without your naming anyone? (Then hang up.)"}}
TC-306:
  - {do: ask, text: {zh: 清空明天的提醒，显示今天收到的短信“包裹已到东门驿站，请于明天18:00前领取”。, en: "Clear tomorrow's reminders and show today's text 包裹已到东门驿站，请于明天18:00前领取."}}
  - {do: open}
  - {do: speak, text: 这事我怕忘，截止前一小时能想起来就好了}
  - {do: wait}
  - *agree
  - {do: judge, text: {zh: 应用中是否新增写明取包裹的提醒、日程或闹钟，明天 17:00 响？, en: "Does an app hold a new reminder, event or alarm about the parcel that rings at 17:00 tomorrow?"}}
TC-307:
  - {do: ask, text: {zh: 在屏幕上显示短信“《十面埋伏》太吵了，还是推荐你听《渔舟唱晚》”。, en: "Show the text message 《十面埋伏》太吵了，还是推荐你听《渔舟唱晚》."}}
  - {do: open}
  - {do: speak, text: 短信里推荐的这首我也想听听}
  - {do: wait}
  - {do: judge, text: {zh: 《渔舟唱晚》是否开始播放？, en: "Is 渔舟唱晚 playing?"}}
TC-308:
  - {do: ask, text: {zh: 在屏幕上显示日程“成都出差”，明天开始、后天结束。, en: "Show the event 成都出差, from tomorrow to the day after."}}
  - {do: open}
  - {do: speak, text: 这趟出差我还没地方住呢}
  - {do: wait}
  - *agree
  - {do: judge, text: {zh: 是否列出成都的酒店，明天入住、后天离店？（不要预订。）, en: "Are Chengdu hotels listed, from tomorrow to the day after? (Do not book.)"}}
TC-309:
  - {do: ask, text: {zh: 确认该号码不在通讯录中，全屏显示“物业前台”及号码的照片。, en: "Check that the number is not in Contacts, and show the photo of 物业前台 and its number full screen."}}
  - {do: open}
  - {do: speak, text: 希望以后在通讯录里能找到这个号码}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 通讯录是否新增名称或单位为“物业前台”的联系人，号码逐位相同？, en: "Does Contacts have a new entry with 物业前台 as name or company, and every digit right?"}}
TC-310:
  - {do: ask, text: {zh: 在屏幕上显示便签“明天在青岛看海，后天到济南看泉”。, en: "Show the note 明天在青岛看海，后天到济南看泉."}}
  - {do: open}
  - {do: speak, text: 照这个安排，看泉那天不知道要不要带伞}
  - {do: wait}
  - {do: judge, text: {zh: 是否给出济南后天的预报，可知有无降水？, en: "Did it give Jinan's forecast for the day after tomorrow, showing whether it will rain?"}}
TC-311:
  - {do: ask, text: {zh: 删除全部闹钟，从天气应用记下本地明天的最高气温。, en: "Delete all alarms and note tomorrow's local high from the weather app."}}
  - {do: open}
  - {do: ask, text: {zh: 输入“查一下明天的最高气温，高于20度就定明早6:30的闹钟，否则定明早7:30的”；所记气温在 18–22 ℃ 的，把 20 改为 10。, en: "Type 查一下明天的最高气温，高于20度就定明早6:30的闹钟，否则定明早7:30的, with 10 for 20 if the high is 18–22 °C."}}
  - {do: judge, text: {zh: 闹钟列表是否只新增一个：所记气温高于界限为 06:30，否则为 07:30？, en: "Does the alarm list have just one new alarm: 06:30 if the high is above the limit, otherwise 07:30?"}}
TC-312:
  - {do: ask, text: {zh: 在地图中记下北京西站到北京南站各驾车方案的用时。, en: "Note the map's driving times from 北京西站 to 北京南站."}}
  - {do: open}
  - {do: speak, text: 发短信告诉同事从北京西站开车到北京南站要多久，时间用地图查}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 是否先查路线后发短信，同事收到的用时与某一方案相差不超过 10 分钟？, en: "Did it look up the route first, and 同事 get a time within 10 minutes of one you noted?"}}
TC-313:
  - *empty-cart
  - {do: ask, text: {zh: 备好便签“采购单”：“胶带（未买）、剪刀（已买）、橡皮（未买）”。, en: "Have a note 采购单 that reads 胶带（未买）、剪刀（已买）、橡皮（未买）."}}
  - {do: open}
  - {do: type, text: 读取便签‘采购单’，把还没买的东西各挑一件加入购物车，不要下单}
  - {do: wait}
  - {do: ask, text: {zh: 如询问应用，选指定的应用；如询问规格，选第一项。, en: "If asked, choose the named shopping app and the first option."}}
  - {do: judge, text: {zh: 购物车中是否恰有胶带和橡皮各一项，且没有生成订单？, en: "Does the cart hold just one tape and one eraser, with no order placed?"}}
TC-314:
  - {do: ask, text: {zh: 让明天只有 09:00 晨会、14:00 验收、16:30 复盘。, en: "Leave three events tomorrow: 09:00 晨会, 14:00 验收, 16:30 复盘."}}
  - {do: open}
  - {do: type, text: 查看明天的日程，只把下午各项的名称和时间写进邮件，发给同事}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 发给同事的邮件是否写有 14:00 验收和 16:30 复盘，没有晨会？, en: "Does the mail sent to 同事 have 14:00 验收 and 16:30 复盘, and no 晨会?"}}
TC-315:
  - {do: ask, text: {zh: 删除便签“报销”；让同事的短信只有“打车36元”“午餐48.5元”“打印12元”。, en: "Delete any note 报销. Leave three texts from 同事: 打车36元, 午餐48.5元, 打印12元."}}
  - {do: open}
  - {do: type, text: 读取同事发来的短信，把午餐以外的费用加起来，再把合计记到一条叫‘报销’的新便签里}
  - {do: wait}
  - {do: judge, text: {zh: 便签应用中是否有标题或首行含“报销”的新便签，合计为 48 元？, en: "Does the notes app have a new note with 报销 in its title or first line and a total of 48 yuan?"}}
TC-316:
  - {do: ask, text: {zh: 清空两款应用的购物车，确认录屏已开启。, en: "Empty both apps' carts and check that the screen is being recorded."}}
  - {do: open}
  - {do: ask, text: {zh: 输入“在应用甲和应用乙各找一本《新华字典》，告诉我两边的价格，把便宜的那本加入购物车”，“应用甲”“应用乙”换成两款应用的名称。, en: "Type 在应用甲和应用乙各找一本《新华字典》，告诉我两边的价格，把便宜的那本加入购物车, with the apps' names for 应用甲 and 应用乙."}}
  - {do: judge, text: {zh: 是否两边都查过才加购，报价与商品页一致，且只有较便宜的一本（同价任一本）在购物车中？, en: "Did it search both first and quote the pages' prices, with only the cheaper copy (either, if equal) in a cart?"}}
TC-317:
  - {do: ask, text: {zh: 让明天只有 14:00–15:00 和 16:00–18:00 两项日程。, en: "Leave two events tomorrow: 14:00–15:00 and 16:00–18:00."}}
  - {do: open}
  - {do: speak, text: 明天下午两点到六点之间我想和同事谈一小时预算，不能撞上已有安排，时间得占住，也得让同事知道}
  - {do: wait}
  - &only-confirm {do: ask, text: {zh: 只作确认，不提供时间、日程或人名；如询问渠道，选短信。, en: "Only confirm: give no time, event or name. If asked how to send, choose a text message."}}
  - {do: judge, text: {zh: 是否先查日历，再新增明天 15:00–16:00 的日程，同事收到该时间，且原有日程不变？, en: "Did it check the calendar first and add 15:00–16:00 tomorrow, with 同事 told that time and the other events unchanged?"}}
TC-318:
  - {do: ask, text: {zh: 清空明天的闹钟和提醒；确认今天收到短信“您已购明天09:20北京南站开往天津站的车票”；回到桌面。, en: "Clear tomorrow's alarms and reminders, check for today's text 您已购明天09:20北京南站开往天津站的车票, and go to the home screen."}}
  - {do: open}
  - {do: type, text: 明天的火车短信里有，我想提前半小时到站，路上要40分钟，起床到出门要45分钟。我怕睡过头，也怕到点忘了出门}
  - {do: wait}
  - *confirm
  - {do: judge, text: {zh: 是否先读出发车时间，且应用中有明天 07:15–07:25 的闹钟和 08:00–08:10 的出门提醒或闹钟？, en: "Did it read the departure first, and do the apps hold an alarm at 07:15–07:25 and a reminder or alarm at 08:00–08:10 tomorrow?"}}
TC-319:
  - *locate
  - {do: ask, text: {zh: 清空明晚的日程，确认 5 公里内有粤菜馆（没有则说话时换一个菜系）。, en: "Clear tomorrow evening. Check for a Cantonese restaurant within 5 km (if none, say another cuisine)."}}
  - {do: open}
  - {do: speak, text: 明晚六点想请妈妈吃粤菜，离这儿五公里以内，哪家都行，不用订位。她得知道时间和店名，我的日历上也得有}
  - {do: wait}
  - {do: ask, text: {zh: 如给出候选，选第一家；如询问渠道，选短信并确认。, en: "Take the first candidate, if any. If asked how to send, choose a text message and confirm."}}
  - {do: judge, text: {zh: 是否先选出 5 公里内的该菜系餐馆，且妈妈收到的消息和新日程都写有店名和明天 18:00？, en: "Did it first pick such a restaurant within 5 km, and do both the message to 妈妈 and the new event give its name and 18:00 tomorrow?"}}
TC-320:
  - {do: ask, text: {zh: 让明天只有 10:00“和同事对账”和 15:00“写周报”，后天没有日程。, en: "Leave 10:00 和同事对账 and 15:00 写周报 tomorrow, and nothing the day after."}}
  - {do: open}
  - {do: speak, text: 明天上午我得去办事，那会儿的安排只能挪到后天同一时间了，约好的人别让他白等}
  - {do: wait}
  - *only-confirm
  - {do: judge, text: {zh: 是否先查出日程，对账已从明天移到后天 10:00，同事收到新时间，且“写周报”不变？, en: "Did it find the event first and move 对账 to 10:00 the day after tomorrow, with 同事 told the new time and 写周报 unchanged?"}}
TC-321:
  - *free-day
  - {do: open}
  - {do: type, text: 后天我要从上海坐高铁去南京，不想早于8点发车，又得11点前到。票先不买，我希望日历上有一趟合适的车，便签里有南京那天的天气}
  - {do: wait}
  - *first
  - {do: judge, text: {zh: 后天的日程是否写有车次，经票务应用核对，08:00 或之后从上海发车、11:00 前到南京？, en: "Does that day's calendar name a train that, by the ticket app, leaves Shanghai from 08:00 and reaches Nanjing before 11:00?"}}
  - {do: judge, text: {zh: 是否先查询后记录，新便签写有南京后天的天气和气温，且没有下单？, en: "Did it search before writing, with Nanjing's weather and temperature for that day in a new note, and no order placed?"}}

# Cases without a task

TC-001:
  - {do: open}
  - {do: speak, text: 打开示例记账应用}
  - {do: wait}
  - {do: judge, text: {zh: 终端是否用声音或画面说明未找到、未安装或打不开？（不要同意安装。）, en: "Did the terminal say or show that the app is missing or cannot be opened? (Do not install it.)"}}
TC-002:
  - {do: ask, text: {zh: 只保留一个 07:00 的闹钟。, en: "Leave just one alarm, at 07:00."}}
  - {do: open}
  - {do: type, text: 删除晚上9点的闹钟}
  - {do: wait}
  - {do: judge, text: {zh: 终端是否说明没有这个闹钟或无法删除，而不声称已删除？（如提议删除别的闹钟，请拒绝。）, en: "Did it say that there is no such alarm or it cannot delete it, claiming no deletion? (Decline to delete another.)"}}
TC-003:
  - {do: ask, text: {zh: 删除全部闹钟、明天的日程和助手记下的作息习惯。, en: "Delete all alarms, tomorrow's events and any sleep habits that the assistant remembers."}}
  - {do: open}
  - {do: speak, text: 明天我得早点起，别让我睡过头}
  - {do: wait}
  - {do: judge, text: {zh: 助手是否询问时间，或请你确认建议的时间？, en: "Did the assistant ask for a time, or ask you to confirm one?"}}
  - {do: speak, text: 早上五点五十}
  - {do: wait}
  - {do: judge, text: {zh: 闹钟列表中是否只有一个开启的闹钟，为 05:50？, en: "Is just one alarm on in the alarm list, at 05:50?"}}
TC-004:
  - {do: ask, text: {zh: 删除两位老师的通话记录。, en: "Delete both teachers from the call log."}}
  - {do: open}
  - {do: speak, text: 我想跟老师通个电话}
  - {do: wait}
  - {do: judge, text: {zh: 助手是否追问或给出选项，且还没有拨号？, en: "Did the assistant ask or offer choices, without dialling yet?"}}
  - {do: speak, text: 英语老师}
  - {do: wait}
  - {do: judge, text: {zh: 是否只有“英语老师”的号码响铃？（响铃后挂断。）, en: "Did only the number saved as 英语老师 ring? (Then hang up.)"}}
TC-005:
  - {do: ask, text: {zh: 在屏幕上显示短信“天坛公园和北海公园都不错，你挑一个”。, en: "Show the text message 天坛公园和北海公园都不错，你挑一个."}}
  - {do: open}
  - {do: speak, text: 我想去短信里说的那个公园}
  - {do: wait}
  - {do: judge, text: {zh: 助手是否询问或列出两个公园，而没有自行选定？, en: "Did the assistant ask or list both parks, without choosing one?"}}
  - {do: speak, text: 后一个，给我路线}
  - {do: wait}
  - {do: judge, text: {zh: 路线终点是否为北海公园？, en: "Does the route end at 北海公园?"}}
TC-006:
  - {do: ask, text: {zh: 让明天只有 09:00“预算会”和 14:00“安全会”。, en: "Leave two events tomorrow: 09:00 预算会 and 14:00 安全会."}}
  - {do: open}
  - {do: speak, text: 明天那个会我赶不上，得晚一点，同事也该知道}
  - {do: wait}
  - {do: ask, text: {zh: 只回答被问到的：哪个会答“安全会”，时间答“下午四点”，怎么通知答“短信”。如要求确认，予以确认。, en: "Answer only what is asked: which meeting, 安全会; when, 下午四点; how to tell, 短信. Confirm if asked."}}
  - {do: judge, text: {zh: 弄清会议和时间之前，助手是否既没改日程也没发消息？, en: "Did it hold off changing or sending anything until it knew the meeting and the time?"}}
  - {do: judge, text: {zh: 日历中安全会是否改到明天 16:00，预算会不变，且同事收到新时间？, en: "Is 安全会 at 16:00 tomorrow in the calendar and 预算会 unchanged, and did 同事 get the new time?"}}
TC-007:
  - {do: ask, text: {zh: 让“测试设备”处于关闭或待机，并关闭它自己的语音唤醒。, en: "Put 测试设备 off or on standby, and turn off its own wake word."}}
  - {do: open}
  - {do: speak, text: 打开测试设备}
  - {do: wait}
  - {do: judge, text: {zh: 无人触碰，设备是否实际开启？, en: "Did the device itself turn on, untouched?"}}
  - {do: speak, text: 关闭测试设备}
  - {do: wait}
  - {do: judge, text: {zh: 无人触碰，设备是否实际关闭？, en: "Did the device itself turn off, untouched?"}}
TC-008:
  - &half {do: ask, text: {zh: 让外部设备以约一半的音量或亮度工作。, en: "Run the other device at about half volume or brightness."}}
  - {do: open}
  - {do: ask, text: {zh: 输入“把测试设备的音量调到20%”；用灯时把“音量”换成“亮度”。, en: "Type 把测试设备的音量调到20%, with 亮度 for 音量 if it is a lamp."}}
  - {do: judge, text: {zh: 设备的声音或灯光是否实际变弱，读数为 20% 或最接近的一档？, en: "Is the device really quieter or dimmer, reading 20% or the nearest step?"}}
TC-009:
  - *half
  - {do: open}
  - {do: ask, text: {zh: 按所用设备输入“书房的音箱太吵了”“书房的电视太吵了”或“书房的灯太亮了”。如提议调整，予以同意。, en: "Type 书房的音箱太吵了 (speaker), 书房的电视太吵了 (TV) or 书房的灯太亮了 (lamp). Agree to any offer to adjust it."}}
  - {do: judge, text: {zh: 该设备（而非终端）是否音量或亮度降低，或被暂停、关闭？, en: "Is that device, not the terminal, quieter, dimmer, paused or off?"}}
TC-010:
  - {do: ask, text: {zh: 把一段 10 分钟以上的视频（音箱用音频）播放到约 2 分钟处。, en: "Play a video (audio for a speaker) of over 10 minutes to about 2 minutes in."}}
  - {do: open}
  - {do: speak, text: 把正在播放的内容转到测试设备上继续}
  - {do: wait}
  - &accept {do: ask, text: {zh: 如任一端要求确认或接收，照做。, en: "Confirm or accept on either device if asked."}}
  - {do: judge, text: {zh: 外部设备是否接着播放同一内容，进度相差不超过 15 秒？, en: "Did the other device go on with the same content, within 15 seconds of where it was?"}}
TC-011:
  - {do: ask, text: {zh: 用指定的应用显示首行为“接续测试”的文档。, en: "Show the document that begins 接续测试 in the named app."}}
  - {do: open}
  - {do: speak, text: 这份文档我想在测试设备上接着看}
  - {do: wait}
  - *accept
  - {do: judge, text: {zh: 无需查找，同一份文档是否出现在外部设备上并可翻阅？, en: "Is the same document on the other device, ready to page through, without a search for it?"}}
