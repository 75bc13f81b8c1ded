<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written and model-labelled. For trying the toolkit, not for measuring a system. -->
<entailment-corpus lang="zh-hans">
  <pair id="1" entailment="ENTAILMENT">
    <t>王丽华于2005年在杭州创办了一家茶叶公司。</t>
    <h>王丽华创办了一家公司。</h>
  </pair>
  <pair id="2" entailment="CONTRADICTION">
    <t>市议会否决了在河边修建体育场的计划。</t>
    <h>市议会通过了修建体育场的计划。</h>
  </pair>
  <pair id="3" entailment="UNKNOWN">
    <t>作家陈默从1998年起一直住在成都。</t>
    <h>陈默出生在北京。</h>
  </pair>
  <pair id="4" entailment="ENTAILMENT">
    <t>星期一夜里，一场大火烧毁了港口的三座仓库。</t>
    <h>港口发生了火灾。</h>
  </pair>
  <pair id="5" entailment="UNKNOWN">
    <t>李明在一场由银行赞助的会议上发言。</t>
    <h>李明是大学教授。</h>
  </pair>
  <pair id="6" entailment="ENTAILMENT">
    <t>青江大桥于1932年通车，每天有四万辆汽车经过。</t>
    <h>青江大桥于1932年通车。</h>
  </pair>
  <pair id="7" entailment="ENTAILMENT">
    <t>医生指出，经常散步可以降低老年人的血压。</t>
    <h>散步可以降低老年人的血压。</h>
  </pair>
  <pair id="8" entailment="CONTRADICTION">
    <t>由于飞行员罢工，航空公司取消了周五的全部航班。</t>
    <h>航空公司没有取消周五的航班。</h>
  </pair>
  <pair id="9" entailment="CONTRADICTION">
    <t>博物馆以200万元买下了这幅画。</t>
    <h>博物馆以900万元买下了这幅画。</h>
  </pair>
  <pair id="10" entailment="UNKNOWN">
    <t>北方夏季干旱，小麦价格大幅上涨。</t>
    <h>政府将从泰国进口大米。</h>
  </pair>
  <pair id="11" entailment="ENTAILMENT">
    <t>北辰钢铁公司以三亿元收购了南山金属公司。</t>
    <h>南山金属公司被北辰钢铁公司收购。</h>
  </pair>
  <pair id="12" entailment="UNKNOWN">
    <t>警方正在调查一起珠宝店抢劫案。</t>
    <h>被抢的钻石藏在车库里。</h>
  </pair>
  <pair id="13" entailment="ENTAILMENT">
    <t>周日有五千多名选手跑完了厦门的马拉松。</t>
    <h>超过四千名选手跑完了马拉松。</h>
  </pair>
  <pair id="14" entailment="ENTAILMENT">
    <t>一位农民在湖边找到了走失一周的小狗。</t>
    <h>农民找到了一只狗。</h>
  </pair>
  <pair id="15" entailment="CONTRADICTION">
    <t>张伟在选举中以微弱差距输给了刘芳。</t>
    <h>张伟赢得了选举。</h>
  </pair>
  <pair id="16" entailment="ENTAILMENT">
    <t>因为暴雨淹没了公园，主办方取消了音乐会。</t>
    <h>音乐会被取消了。</h>
  </pair>
  <pair id="17" entailment="UNKNOWN">
    <t>研究人员希望这种新疫苗能够保护牛群。</t>
    <h>这种新疫苗已在四十个国家销售。</h>
  </pair>
  <pair id="18" entailment="UNKNOWN">
    <t>月亮湖每年冬天都会结冰。</t>
    <h>月亮湖是亚洲最深的湖泊。</h>
  </pair>
  <pair id="19" entailment="ENTAILMENT">
    <t>两国总统于2011年5月4日在日内瓦签署了条约。</t>
    <h>两国总统在2011年签订了条约。</h>
  </pair>
  <pair id="20" entailment="CONTRADICTION">
    <t>三月份的失业率下降到百分之六。</t>
    <h>三月份的失业率上升了。</h>
  </pair>
  <pair id="21" entailment="ENTAILMENT">
    <t>来自南京的化学家赵敏在2015年获得了金桥奖。</t>
    <h>一位科学家获得了金桥奖。</h>
  </pair>
  <pair id="22" entailment="CONTRADICTION">
    <t>火车脱轨时，没有乘客受伤。</t>
    <h>火车脱轨时有多名乘客受伤。</h>
  </pair>
  <pair id="23" entailment="UNKNOWN">
    <t>孙强和周静都在同一所中学教历史。</t>
    <h>孙强是周静的丈夫。</h>
  </pair>
  <pair id="24" entailment="ENTAILMENT">
    <t>部长承认自己误导了议会，并于周二辞职。</t>
    <h>部长已经辞职。</h>
  </pair>
  <pair id="25" entailment="ENTAILMENT">
    <t>这家工厂有九百名员工，专门制造电动公交车的电池。</t>
    <h>这家工厂生产电池。</h>
  </pair>
  <pair id="26" entailment="CONTRADICTION">
    <t>开往小岛的渡轮从不在星期天运行。</t>
    <h>开往小岛的渡轮在星期天运行。</h>
  </pair>
  <pair id="27" entailment="UNKNOWN">
    <t>公司表示明年可能关闭两家门店。</t>
    <h>公司已经解雇了总经理。</h>
  </pair>
  <pair id="28" entailment="ENTAILMENT">
    <t>出生于西安的指挥家何平领导着滨江乐团。</t>
    <h>何平出生于西安。</h>
  </pair>
  <pair id="29" entailment="UNKNOWN">
    <t>每年夏天都有许多游客来参观古城。</t>
    <h>古城的旅馆价格很贵。</h>
  </pair>
  <pair id="30" entailment="ENTAILMENT">
    <t>登山队在中午之前成功到达了山顶。</t>
    <h>登山队抵达了山顶。</h>
  </pair>
  <pair id="31" entailment="CONTRADICTION">
    <t>救援队未能救活那头搁浅的鲸鱼。</t>
    <h>救援队救活了那头鲸鱼。</h>
  </pair>
  <pair id="32" entailment="UNKNOWN">
    <t>绿野食品公司正在与巴西的咖啡供应商谈判。</t>
    <h>绿野食品公司的总部设在上海。</h>
  </pair>
  <pair id="33" entailment="ENTAILMENT">
    <t>从一月起，全省所有餐馆都禁止吸烟。</t>
    <h>该省的餐馆不允许吸烟。</h>
  </pair>
  <pair id="34" entailment="ENTAILMENT">
    <t>地震造成十二人死亡，数百间房屋受损。</t>
    <h>有12人在地震中死亡。</h>
  </pair>
  <pair id="35" entailment="UNKNOWN">
    <t>这台望远镜由几所大学共同建造。</t>
    <h>这台望远镜耗资八千万元。</h>
  </pair>
  <pair id="36" entailment="CONTRADICTION">
    <t>林小雨是雕塑家林海唯一的孩子。</t>
    <h>林海有三个孩子。</h>
  </pair>
  <pair id="37" entailment="ENTAILMENT">
    <t>学生们在图书馆外抗议学费上涨。</t>
    <h>学生们反对学费上涨。</h>
  </pair>
  <pair id="38" entailment="UNKNOWN">
    <t>如果干旱持续下去，该地区将在八月限制用水。</t>
    <h>该地区去年发生过洪水。</h>
  </pair>
  <pair id="39" entailment="ENTAILMENT">
    <t>海风队在决赛中以三比一击败了山鹰队。</t>
    <h>海风队战胜了山鹰队。</h>
  </pair>
  <pair id="40" entailment="ENTAILMENT">
    <t>这家软件公司在2020年把总部从武汉迁到了深圳。</t>
    <h>这家公司的总部曾经在武汉。</h>
  </pair>
  <pair id="41" entailment="CONTRADICTION">
    <t>新修的公路比旧公路宽得多。</t>
    <h>新修的公路比旧公路窄。</h>
  </pair>
  <pair id="42" entailment="ENTAILMENT">
    <t>黑客窃取了这家商店两百万名顾客的密码。</t>
    <h>顾客的密码被窃取了。</h>
  </pair>
</entailment-corpus>
