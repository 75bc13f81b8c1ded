<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written and model-labelled. For trying the toolkit, not for measuring a system. -->
<entailment-corpus lang="en">
  <pair id="1" entailment="ENTAILMENT" task="IE">
    <t>Victor Amadi, the director of the Coastal Institute, published a study of coral reefs.</t>
    <h>Victor Amadi directs the Coastal Institute.</h>
  </pair>
  <pair id="2" entailment="CONTRADICTION" task="IR">
    <t>The court found the driver innocent of all charges.</t>
    <h>The court found the driver guilty.</h>
  </pair>
  <pair id="3" entailment="UNKNOWN" task="QA">
    <t>The Selby Tower has a restaurant on its top floor.</t>
    <h>The Selby Tower was designed by a Danish architect.</h>
  </pair>
  <pair id="4" entailment="ENTAILMENT" task="SUM">
    <t>A storm sank two yachts in the bay on Saturday.</t>
    <h>Two boats sank in the bay.</h>
  </pair>
  <pair id="5" entailment="UNKNOWN" task="IE">
    <t>Nora Blake interviewed the chairman of Ferris Motors for a magazine.</t>
    <h>Nora Blake owns shares in Ferris Motors.</h>
  </pair>
  <pair id="6" entailment="ENTAILMENT" task="QA">
    <t>The university, established in 1871, has about 18,000 students.</t>
    <h>The university was founded in 1871.</h>
  </pair>
  <pair id="7" entailment="ENTAILMENT" task="IR">
    <t>The hospital purchased four ambulances with money from a local charity.</t>
    <h>The hospital bought vehicles.</h>
  </pair>
  <pair id="8" entailment="CONTRADICTION" task="SUM">
    <t>The union did not accept the offer that the employers made on Thursday.</t>
    <h>The union accepted the offer.</h>
  </pair>
  <pair id="9" entailment="CONTRADICTION" task="QA">
    <t>The tunnel is 12 kilometres long and took six years to dig.</t>
    <h>The tunnel is 30 kilometres long.</h>
  </pair>
  <pair id="10" entailment="UNKNOWN" task="IR">
    <t>Bees are becoming rarer in the orchards of the south.</t>
    <h>Honey exports doubled last year.</h>
  </pair>
  <pair id="11" entailment="ENTAILMENT" task="IE">
    <t>The symphony was composed by Lena Voss during a winter in Prague.</t>
    <h>Lena Voss composed the symphony.</h>
  </pair>
  <pair id="12" entailment="UNKNOWN" task="SUM">
    <t>The mayor promised to plant more trees along the main streets.</t>
    <h>The mayor will stand for a third term.</h>
  </pair>
  <pair id="13" entailment="ENTAILMENT" task="QA">
    <t>Nearly 700 people attended the opening of the gallery in Bergen.</t>
    <h>More than 500 people attended the opening.</h>
  </pair>
  <pair id="14" entailment="ENTAILMENT" task="IR">
    <t>The committee put off the vote until the autumn.</t>
    <h>The vote was postponed.</h>
  </pair>
  <pair id="15" entailment="CONTRADICTION" task="IE">
    <t>Arden Mills closed its last factory in 2009 and has made nothing since.</t>
    <h>Arden Mills opened a factory and made cloth in 2015.</h>
  </pair>
  <pair id="16" entailment="ENTAILMENT" task="SUM">
    <t>Firefighters rescued a family of five from a flooded house near the dam.</t>
    <h>A family was rescued from a house.</h>
  </pair>
  <pair id="17" entailment="UNKNOWN" task="IR">
    <t>The drug is being tested on patients with asthma.</t>
    <h>The drug causes headaches in children.</h>
  </pair>
  <pair id="18" entailment="UNKNOWN" task="QA">
    <t>Captain Ruiz sailed from Cadiz with three ships.</t>
    <h>Captain Ruiz died in Manila.</h>
  </pair>
  <pair id="19" entailment="ENTAILMENT" task="IE">
    <t>Kenji Mori, a spokesman for Altair Airways, apologised for the delays.</t>
    <h>Kenji Mori speaks for Altair Airways.</h>
  </pair>
  <pair id="20" entailment="CONTRADICTION" task="SUM">
    <t>Profits at the brewery increased by 15 percent last year.</t>
    <h>Profits at the brewery decreased last year.</h>
  </pair>
  <pair id="21" entailment="ENTAILMENT" task="QA">
    <t>The violinist Ada Novak won the competition in Warsaw at the age of nineteen.</t>
    <h>A musician won the competition in Warsaw.</h>
  </pair>
  <pair id="22" entailment="UNKNOWN" task="IR">
    <t>Some schools in the district now teach chess.</t>
    <h>Chess improves memory.</h>
  </pair>
  <pair id="23" entailment="ENTAILMENT" task="SUM">
    <t>The government forced the mine to stop work after a leak polluted the river.</t>
    <h>The mine stopped work.</h>
  </pair>
  <pair id="24" entailment="CONTRADICTION" task="IE">
    <t>Rosa Marin refused to sell her vineyard to Corvo Wines, and she still owns it.</t>
    <h>Corvo Wines bought the vineyard of Rosa Marin.</h>
  </pair>
</entailment-corpus>
