<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written and model-labelled. For trying the toolkit, not for measuring a system. -->
<entailment-corpus lang="zh-hans">
  <pair id="1" entailment="ENTAILMENT">
    <t>海洋研究所所长吴刚发表了一篇关于珊瑚的论文。</t>
    <h>吴刚是海洋研究所的所长。</h>
  </pair>
  <pair id="2" entailment="CONTRADICTION">
    <t>法院判定这名司机无罪。</t>
    <h>法院判定这名司机有罪。</h>
  </pair>
  <pair id="3" entailment="UNKNOWN">
    <t>云顶大厦的最高层有一家餐厅。</t>
    <h>云顶大厦由丹麦建筑师设计。</h>
  </pair>
  <pair id="4" entailment="ENTAILMENT">
    <t>周六的风暴使海湾里的两艘游艇沉没。</t>
    <h>海湾里有两艘船沉没。</h>
  </pair>
  <pair id="5" entailment="UNKNOWN">
    <t>记者郑洁采访了一家汽车公司的董事长。</t>
    <h>郑洁毕业于复旦大学。</h>
  </pair>
  <pair id="6" entailment="ENTAILMENT">
    <t>这所大学创建于1921年，现有一万八千名学生。</t>
    <h>这所大学成立于1921年。</h>
  </pair>
  <pair id="7" entailment="ENTAILMENT">
    <t>医院用慈善捐款购买了四辆救护车。</t>
    <h>医院买了救护车。</h>
  </pair>
  <pair id="8" entailment="CONTRADICTION">
    <t>工会没有接受雇主周四提出的方案。</t>
    <h>工会接受了雇主的方案。</h>
  </pair>
  <pair id="9" entailment="CONTRADICTION">
    <t>这条隧道全长12公里，用了六年才建成。</t>
    <h>这条隧道全长30公里。</h>
  </pair>
  <pair id="10" entailment="UNKNOWN">
    <t>南方果园里的蜜蜂越来越少。</t>
    <h>去年蜂蜜的出口量翻了一番。</h>
  </pair>
  <pair id="11" entailment="ENTAILMENT">
    <t>这部交响曲是冯雪在哈尔滨创作的。</t>
    <h>冯雪创作了这部交响曲。</h>
  </pair>
  <pair id="12" entailment="UNKNOWN">
    <t>市长承诺在主要街道两旁多种树。</t>
    <h>市长将第三次参加竞选。</h>
  </pair>
  <pair id="13" entailment="ENTAILMENT">
    <t>将近七百人参加了美术馆的开幕式。</t>
    <h>参加开幕式的人超过五百。</h>
  </pair>
  <pair id="14" entailment="ENTAILMENT">
    <t>委员会把表决推迟到了秋天。</t>
    <h>表决被推迟了。</h>
  </pair>
  <pair id="15" entailment="CONTRADICTION">
    <t>这家纺织厂2009年关闭后再也没有开工。</t>
    <h>这家纺织厂2015年仍在生产。</h>
  </pair>
  <pair id="16" entailment="ENTAILMENT">
    <t>消防员从被洪水淹没的房子里救出了一家五口。</t>
    <h>消防员救出了五个人。</h>
  </pair>
  <pair id="17" entailment="UNKNOWN">
    <t>这种药物正在哮喘患者中进行试验。</t>
    <h>这种药物会使儿童头痛。</h>
  </pair>
  <pair id="18" entailment="UNKNOWN">
    <t>船长带领三艘船从泉州出发。</t>
    <h>船长在马尼拉去世。</h>
  </pair>
  <pair id="19" entailment="ENTAILMENT">
    <t>航空公司发言人高远就航班延误向旅客道歉。</t>
    <h>高远向旅客道歉。</h>
  </pair>
  <pair id="20" entailment="CONTRADICTION">
    <t>啤酒厂去年的利润增加了百分之十五。</t>
    <h>啤酒厂去年的利润减少了。</h>
  </pair>
  <pair id="21" entailment="ENTAILMENT">
    <t>小提琴家许诺十九岁时在华沙的比赛中夺得冠军。</t>
    <h>许诺在比赛中获得了冠军。</h>
  </pair>
  <pair id="22" entailment="UNKNOWN">
    <t>这个地区的一些学校开设了围棋课。</t>
    <h>下围棋能够提高记忆力。</h>
  </pair>
  <pair id="23" entailment="ENTAILMENT">
    <t>河水受到污染后，政府迫使这座矿山停产。</t>
    <h>这座矿山停止了生产。</h>
  </pair>
  <pair id="24" entailment="CONTRADICTION">
    <t>马兰拒绝出售葡萄园，至今仍是它的主人。</t>
    <h>马兰已经卖掉了葡萄园。</h>
  </pair>
</entailment-corpus>
