<?xml version="1.0" encoding="UTF-8"?>
<!-- Model-written and model-labelled. For trying the toolkit, not for measuring a system. -->
<entailment-corpus lang="en">
  <pair id="1" entailment="ENTAILMENT" task="IE">
    <t>Marta Keller, the founder of Brightwater Labs, opened a second office in Lisbon last spring.</t>
    <h>Marta Keller founded Brightwater Labs.</h>
  </pair>
  <pair id="2" entailment="CONTRADICTION" task="IR">
    <t>The city council rejected the plan to build a stadium beside the river.</t>
    <h>The city council approved the plan to build a stadium.</h>
  </pair>
  <pair id="3" entailment="UNKNOWN" task="QA">
    <t>The novelist Ines Duarte has lived in Porto since 1998.</t>
    <h>Ines Duarte was born in Lisbon.</h>
  </pair>
  <pair id="4" entailment="ENTAILMENT" task="SUM">
    <t>A fire destroyed three warehouses in the port on Monday night, but nobody was hurt.</t>
    <h>A blaze destroyed warehouses in the port.</h>
  </pair>
  <pair id="5" entailment="UNKNOWN" task="IE">
    <t>Tom Reyes spoke at a conference that was sponsored by Halden Bank.</t>
    <h>Tom Reyes works for Halden Bank.</h>
  </pair>
  <pair id="6" entailment="ENTAILMENT" task="QA">
    <t>The Orlan Bridge, which opened in 1932, carries 40,000 cars a day.</t>
    <h>The Orlan Bridge opened in 1932.</h>
  </pair>
  <pair id="7" entailment="ENTAILMENT" task="IR">
    <t>Doctors report that regular walking lowers blood pressure in older patients.</t>
    <h>Walking reduces blood pressure in some patients.</h>
  </pair>
  <pair id="8" entailment="CONTRADICTION" task="SUM">
    <t>The airline cancelled all of its flights on Friday because of a strike by pilots.</t>
    <h>The airline did not cancel any flights on Friday.</h>
  </pair>
  <pair id="9" entailment="CONTRADICTION" task="QA">
    <t>The museum bought the painting for $2 million at an auction in Vienna.</t>
    <h>The museum bought the painting for $9 million.</h>
  </pair>
  <pair id="10" entailment="UNKNOWN" task="IR">
    <t>Wheat prices rose sharply after a dry summer in the north.</t>
    <h>The government will import rice from Thailand.</h>
  </pair>
  <pair id="11" entailment="ENTAILMENT" task="IE">
    <t>Norvik Steel acquired its smaller rival, Castor Metals, for 300 million euros.</t>
    <h>Norvik Steel bought Castor Metals.</h>
  </pair>
  <pair id="12" entailment="UNKNOWN" task="SUM">
    <t>Police are questioning two men about a robbery at a jewellery shop.</t>
    <h>The stolen diamonds were found in a garage.</h>
  </pair>
  <pair id="13" entailment="ENTAILMENT" task="QA">
    <t>More than 5,000 runners finished the marathon in Tallinn on Sunday.</t>
    <h>Over 4,000 runners finished the marathon.</h>
  </pair>
  <pair id="14" entailment="ENTAILMENT" task="IR">
    <t>A poodle that had been missing for a week was found by a farmer near the lake.</t>
    <h>A farmer found a dog.</h>
  </pair>
  <pair id="15" entailment="CONTRADICTION" task="IE">
    <t>Elena Petrova lost the election to Samuel Okoro by a narrow margin.</t>
    <h>Elena Petrova won the election.</h>
  </pair>
  <pair id="16" entailment="ENTAILMENT" task="SUM">
    <t>The organisers called off the concert when heavy rain flooded the park.</t>
    <h>The concert was cancelled.</h>
  </pair>
  <pair id="17" entailment="UNKNOWN" task="IR">
    <t>Researchers hope that the new vaccine may protect cattle from the virus.</t>
    <h>The new vaccine is sold in forty countries.</h>
  </pair>
  <pair id="18" entailment="UNKNOWN" task="QA">
    <t>Lake Verin freezes every winter and attracts skaters from nearby towns.</t>
    <h>Lake Verin is the deepest lake in Europe.</h>
  </pair>
  <pair id="19" entailment="ENTAILMENT" task="IE">
    <t>The treaty was signed by President Alvarez in Geneva on 4 May 2011.</t>
    <h>President Alvarez signed the treaty.</h>
  </pair>
  <pair id="20" entailment="CONTRADICTION" task="SUM">
    <t>Unemployment fell to 6 percent in March, its lowest level in a decade.</t>
    <h>Unemployment rose in March.</h>
  </pair>
  <pair id="21" entailment="ENTAILMENT" task="QA">
    <t>Hana Sato, a chemist from Osaka, received the Lindgren Prize in 2015.</t>
    <h>A scientist received the Lindgren Prize.</h>
  </pair>
  <pair id="22" entailment="CONTRADICTION" task="IR">
    <t>None of the passengers was injured when the train left the tracks.</t>
    <h>Several passengers were injured in the train accident.</h>
  </pair>
  <pair id="23" entailment="UNKNOWN" task="IE">
    <t>Paul Grant and Lucy Moore both teach history at Westfield College.</t>
    <h>Paul Grant is married to Lucy Moore.</h>
  </pair>
  <pair id="24" entailment="ENTAILMENT" task="SUM">
    <t>The minister resigned on Tuesday after admitting that she had misled parliament.</t>
    <h>The minister stepped down.</h>
  </pair>
  <pair id="25" entailment="ENTAILMENT" task="IR">
    <t>The factory, which employs 900 people, makes batteries for electric buses.</t>
    <h>The factory produces batteries.</h>
  </pair>
  <pair id="26" entailment="CONTRADICTION" task="QA">
    <t>The first ferry to the island leaves at seven, and it never runs on Sundays.</t>
    <h>The first ferry to the island runs on Sundays.</h>
  </pair>
  <pair id="27" entailment="UNKNOWN" task="SUM">
    <t>The company said that it might close two of its stores next year.</t>
    <h>The company has dismissed its chief executive.</h>
  </pair>
  <pair id="28" entailment="ENTAILMENT" task="IE">
    <t>Omar Haddad, who was born in Beirut, conducts the Riverside Orchestra.</t>
    <h>Omar Haddad was born in Beirut.</h>
  </pair>
  <pair id="29" entailment="UNKNOWN" task="IR">
    <t>Many tourists visit the old town in summer to see its painted houses.</t>
    <h>Hotels in the old town are expensive.</h>
  </pair>
  <pair id="30" entailment="ENTAILMENT" task="QA">
    <t>The climbers managed to reach the summit of Mount Kesh before noon.</t>
    <h>The climbers reached the summit of Mount Kesh.</h>
  </pair>
  <pair id="31" entailment="CONTRADICTION" task="SUM">
    <t>The rescue team failed to save the stranded whale.</t>
    <h>The rescue team saved the whale.</h>
  </pair>
  <pair id="32" entailment="UNKNOWN" task="IE">
    <t>Delmar Foods is in talks with a Brazilian supplier of coffee.</t>
    <h>Delmar Foods has its headquarters in Chicago.</h>
  </pair>
  <pair id="33" entailment="ENTAILMENT" task="IR">
    <t>Smoking has been banned in all restaurants in the province since January.</t>
    <h>Smoking is prohibited in restaurants in the province.</h>
  </pair>
  <pair id="34" entailment="ENTAILMENT" task="SUM">
    <t>An earthquake killed twelve people and damaged hundreds of homes in the valley.</t>
    <h>Twelve people died in an earthquake.</h>
  </pair>
  <pair id="35" entailment="UNKNOWN" task="QA">
    <t>The telescope was built on a mountain in Chile by a group of universities.</t>
    <h>The telescope cost $80 million.</h>
  </pair>
  <pair id="36" entailment="CONTRADICTION" task="IE">
    <t>Greta Lind is the only child of the sculptor Anders Lind.</t>
    <h>Greta Lind has two brothers.</h>
  </pair>
  <pair id="37" entailment="ENTAILMENT" task="IR">
    <t>Students protested outside the library against higher tuition fees.</t>
    <h>There was a protest against higher tuition fees.</h>
  </pair>
  <pair id="38" entailment="UNKNOWN" task="SUM">
    <t>If the drought continues, the region will ration water in August.</t>
    <h>The region rationed water last year.</h>
  </pair>
  <pair id="39" entailment="ENTAILMENT" task="QA">
    <t>Rovers beat United 3-1 in the final and took the cup for the first time.</t>
    <h>Rovers defeated United in the final.</h>
  </pair>
  <pair id="40" entailment="ENTAILMENT" task="IE">
    <t>The software firm Quill moved its headquarters from Leeds to Dublin in 2020.</t>
    <h>Quill was once based in Leeds.</h>
  </pair>
  <pair id="41" entailment="CONTRADICTION" task="IR">
    <t>The new road is much wider than the old one.</t>
    <h>The new road is narrower than the old one.</h>
  </pair>
  <pair id="42" entailment="ENTAILMENT" task="SUM">
    <t>Hackers stole the passwords of two million customers, the retailer confirmed.</t>
    <h>Passwords of customers were stolen.</h>
  </pair>
</entailment-corpus>
