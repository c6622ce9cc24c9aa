"""The parts that Chinese names are made of. Words here are in Simplified characters."""

from onoma.tables import read_table


def _by_word(entries: str) -> dict[str, list[str]]:
    return {word: said.split(",") for word, said in (entry.split("=") for entry in entries.split())}


# By the place in a name, then by the character as it is written: folding would turn 乾 into 干.
SPECIAL_READINGS: dict[str, dict[str, list[str]]] = {"surname": {}, "given": {}, "place": {}}
for _where, _characters, _readings in read_table("chinese/readings.tsv", 3):
    SPECIAL_READINGS[_where] |= dict.fromkeys(_characters, _readings.split())

COMPOUND_SURNAMES = _by_word(
    """欧阳=ou1,yang2 司马=si1,ma3 上官=shang4,guan1 诸葛=zhu1,ge3 东方=dong1,fang1 皇甫=huang2,fu3
    尉迟=yu4,chi2 公孙=gong1,sun1 慕容=mu4,rong2 司徒=si1,tu2 令狐=ling2,hu2 夏侯=xia4,hou2
    长孙=zhang3,sun1 宇文=yu3,wen2 轩辕=xuan1,yuan2 端木=duan1,mu4 南宫=nan2,gong1 西门=xi1,men2
    独孤=du2,gu1 万俟=mo4,qi2 闻人=wen2,ren2 赫连=he4,lian2 澹台=tan2,tai2 公冶=gong1,ye3
    濮阳=pu2,yang2 淳于=chun2,yu2 单于=chan2,yu2 太叔=tai4,shu1 申屠=shen1,tu2 仲孙=zhong4,sun1
    钟离=zhong1,li2 鲜于=xian1,yu2 闾丘=lü2,qiu1 司空=si1,kong1 司寇=si1,kou4 呼延=hu1,yan2
    百里=bai3,li3 东郭=dong1,guo1 南郭=nan2,guo1 公羊=gong1,yang2 拓跋=tuo4,ba2 完颜=wan2,yan2
    第五=di4,wu3 左丘=zuo3,qiu1 谷梁=gu3,liang2 太史=tai4,shi3 耶律=ye1,lü4 纳兰=na4,lan2
    即墨=ji2,mo4 贺兰=he4,lan2 乐正=yue4,zheng4 宗政=zong1,zheng4"""
)

# Two of these at the start of four characters are a married or double surname: Zheng-Li Shufang.
COMMON_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董袁潘于蒋蔡余杜叶程苏魏"
    "吕丁任沈姚卢姜崔钟谭陆汪范金廖贾夏韦傅方白邹孟熊秦邱江尹薛阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严"
    "覃武戴莫孔汤洪赖庄简施柯翁游温伍詹高"
)

# A title follows the name, in lower case: Li xiansheng.
TITLES = _by_word(
    """先生=xian1,sheng5 女士=nü3,shi4 小姐=xiao3,jie3 太太=tai4,tai5 夫人=fu1,ren2 同志=tong2,zhi4
    教授=jiao4,shou4 老师=lao3,shi1 博士=bo2,shi4 医生=yi1,sheng1 主席=zhu3,xi2 总理=zong3,li3
    主任=zhu3,ren4 经理=jing1,li3 部长=bu4,zhang3 市长=shi4,zhang3 校长=xiao4,zhang3"""
)
FAMILIAR_PREFIXES = "老小阿"

# The characters that mostly stand for foreign sounds, and seldom in a Chinese given name.
FOREIGN_SOUNDS = frozenset(
    "斯尔克特拉夫姆洛尼奥卡诺塔兹茨曼弗迪纳托基勒鲁巴布帕萨库罗里什顿逊蒂扎阿埃朗伯格普索摩穆哈耶谢科奇"
)

# The generic part of a place name is a word of its own: Beijing Shi, Tai Shan, Taiwan Haixia.
DIVISIONS = _by_word(
    """特别行政区=te4,bie2,xing2,zheng4,qu1 自治区=zi4,zhi4,qu1 自治州=zi4,zhi4,zhou1
    自治县=zi4,zhi4,xian4 自治旗=zi4,zhi4,qi2 地区=di4,qu1 新区=xin1,qu1 林区=lin2,qu1
    街道=jie1,dao4 省=sheng3 市=shi4 县=xian4 区=qu1 镇=zhen4 乡=xiang1 旗=qi2 盟=meng2"""
)
FEATURES = _by_word(
    """海峡=hai3,xia2 群岛=qun2,dao3 半岛=ban4,dao3 山脉=shan1,mai4 高原=gao1,yuan2 盆地=pen2,di4
    平原=ping2,yuan2 沙漠=sha1,mo4 水库=shui3,ku4 大桥=da4,qiao2 大街=da4,jie1 大道=da4,dao4
    后街=hou4,jie1 前街=qian2,jie1 东路=dong1,lu4 西路=xi1,lu4 南路=nan2,lu4 北路=bei3,lu4
    中路=zhong1,lu4 广场=guang3,chang3 公园=gong1,yuan2 机场=ji1,chang3 胡同=hu2,tong4
    大厦=da4,sha4 山=shan1 河=he2 江=jiang1 湖=hu2 海=hai3 岛=dao3 湾=wan1 峰=feng1 岭=ling3
    港=gang3 路=lu4 街=jie1 桥=qiao2 寺=si4 站=zhan4"""
)
# Two characters that end in a feature are mostly a town (Foshan, Zhuhai). These are the feature.
SHORT_FEATURES = frozenset(
    "泰山 华山 衡山 恒山 嵩山 庐山 天山 阴山 秦岭 太湖 巢湖 西湖 淮河 辽河 海河 渭河 汾河 "
    "黄河 长江 "
    "珠江 湘江 汉江 赣江 闽江 岷江 怒江 漓江 渤海 黄海 东海".split()
)
# A division's name keeps a feature joined (Heilongjiang Sheng), and these are usually divisions.
ABSORBED = frozenset(
    "黑龙江 牡丹江 秦皇岛 葫芦岛 连云港 防城港 张家港 马鞍山 平顶山 双鸭山 "
    "石嘴山 五指山 石景山".split()
)

# Japanese and Korean names are written in Chinese characters, but not read in Mandarin.
JAPANESE_SURNAMES = frozenset(
    """佐藤 铃木 高桥 田中 伊藤 渡边 山本 中村 小林 加藤 吉田 山田 山口 松本 井上 木村 斋藤 清水
    山崎 池田 桥本 阿部 石川 山下 中岛 石井 小川 前田 冈田 藤田 后藤 近藤 村上 远藤 青木 坂本
    福田 太田 西村 藤井 冈本 松田 中川 中野 原田 小野 竹内
    安倍 小泉 岸田 麻生 河野 石破 宫崎""".split()
)
KOREAN_SURNAMES = "金李朴崔郑姜赵尹张林韩吴申徐权黄安宋柳全洪高文孙梁裴曹白许南卢"
KOREAN_SYLLABLES = frozenset(
    "洙铉镐圭宰植姬寅奭澈珉"
)  # common in Korean given names, rare in Chinese
