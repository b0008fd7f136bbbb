"""The words that perturbations swap, by language. No swap changes what is asked for."""


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


# As a pinyin keyboard mistakes them.
CHINESE_TYPOS = _pairs(
    """函数=涵数, 返回=反回, 列表=列标, 字符=字付, 查询=查寻, 数据=数剧, 数组=数祖, 参数=参树,
    计算=记算, 排序=排续, 输入=输人, 输出=输初, 生成=声成, 实现=实先, 编写=编些, 判断=判段,
    统计=统记, 用户=用互, 订单=定单, 流程=留程, 审批=申批, 页面=页棉, 按钮=按纽, 登录=登陆,
    账号=帐号, 需求=须求, 设计=设记, 文档=文挡, 解释=解试, 区别=区辨, 什么=什莫, 如何=如和,
    一个=一各, 所有=所由, 每个=没个, 结果=结过, 代码=代玛, 字段=字断, 记录=纪录, 系统=系同,
    创建=创见, 包含=包涵, 使用=使佣, 问题=问提, 说明=说名, 给出=给初, 给定=给订, 可以=可已"""
)
# Only words of instruction get a typo, since a rarer word may name a table or a field.
ENGLISH_TYPOS = """
    about accept after answer before between build calculate check compare complete compute contain
    containing contains convert create describe design difference document during each every
    example explain find following function generate give given implement include including list
    otherwise please process produce query remove request requirement requirements return returns
    should show statement string takes that their there these this using what when where whether
    which with without write
""".split()  # noqa: SIM905

SYNONYMS = {
    "zh": _pairs(
        """编写=写出, 实现=完成, 返回=给出, 计算=算出, 查询=查出, 判断=判定, 生成=产出, 创建=建立,
        包含=含有, 使用=采用, 所有=全部, 每个=每一个, 如何=怎样, 区别=差别, 解释=阐释, 说明=讲明,
        删除=移除, 如果=假如, 给定=已知, 找出=找到, 列出=罗列, 统计=汇总, 并且=而且, 或者=或是,
        以下=下列, 下面=下方, 为什么=为何, 是否=是不是, 按照=依照, 根据=依据, 描述=叙述,
        设计=拟定, 转换=转化, 检查=检验, 代码=程序代码, 补全=补齐, 显示=展示, 否则=不然"""
    ),
    "en": _pairs(
        """write=produce, implement=build, returns=gives back, calculate=compute, compute=calculate,
        create=make, generate=produce, find=locate, explain=clarify, describe=outline, show=display,
        contains=holds, remove=take out, convert=turn, check=verify, whether=if, using=by means of,
        difference=distinction, complete the=finish the, the following=this, takes=accepts,
        design a=devise a, give=provide, for each=for every, otherwise=if not,
        list the=enumerate the, how do=in what way do, why=for what reason, draft=prepare"""
    ),
}
COLLOQUIAL = {
    "zh": _pairs(
        """编写=写, 实现=搞定, 如何=怎么, 是否=是不是, 使用=用, 如果=要是, 查询=查一下, 计算=算一下,
        解释=讲讲, 说明=说说, 删除=删掉, 所有=全部, 以及=还有, 创建=建, 否则=不然, 检查=看看"""
    ),
    "en": _pairs(
        """write=whip up, implement=knock together, create=put together, explain=walk me through,
        calculate=work out, compute=work out, remove=get rid of, please=pls, do not=don't,
        you=u, because=cuz, find=dig up, describe=tell me about, generate=spit out"""
    ),
}
# What stands before and after a request that is put casually.
CASUAL_FRAMES = {
    "zh": [
        ("那个，帮个忙哈，", "谢啦～"),
        ("哎，问一下哦，", "麻烦啦！"),
        ("嗯……是这样，", "拜托啦。"),
    ],
    "en": [
        ("Hey, quick one: ", "thx!"),
        ("Um, so, like, ", "thanks a bunch"),
        ("OK so here's the thing. ", "ta!"),
    ],
}
# A dialect's opening and its words: Cantonese, Sichuanese and Northeastern Mandarin; Scots,
# Southern American and Australian English.
DIALECTS = {
    "zh": [
        (
            "唔该，",
            _pairs(
                """什么=乜嘢, 如何=点样, 怎么=点样, 为什么=点解, 没有=冇,
                这个=呢个, 是否=系唔系, 不要=唔好, 所有=全部, 编写=写"""
            ),
        ),
        (
            "老师，麻烦你哈，",
            _pairs(
                """什么=啥子, 如何=咋个, 怎么=咋个, 为什么=为啥子,
                没有=莫得, 不要=莫要, 编写=整, 实现=整出, 哪些=哪些个"""
            ),
        ),
        (
            "老铁，搭把手呗，",
            _pairs(
                """什么=啥, 如何=咋, 怎么=咋, 为什么=为啥,
                不要=别, 编写=整, 实现=整出, 创建=整, 解释=唠唠"""
            ),
        ),
    ],
    "en": [
        (
            "Och, gie us a hand. ",
            _pairs(
                """do not=dinnae, cannot=cannae, you=ye, small=wee,
                from=frae, with=wi', what=whit, know=ken"""
            ),
        ),
        (
            "Howdy, I reckon y'all can help. ",
            _pairs("you=y'all, is not=ain't, are not=ain't, write=rustle up, create=rustle up"),
        ),
        (
            "G'day mate. ",
            _pairs("write=knock up, create=knock up, find=suss out, many=heaps of, you=ya"),
        ),
    ],
}
PUNCTUATION = {
    "zh": {
        "，": (",", " ", "，，"),
        "。": (".", "。。。", "！"),
        "？": ("?", "？？", "。"),
        "：": (":",),
        "；": (";", "，"),
        "、": ("，", " "),
    },
    "en": {
        ",": ("", " ,", ",,"),
        ".": ("...", "!!", " ."),
        "?": ("??", "", "?!"),
        ":": (" -",),
        ";": (",",),
    },
}
