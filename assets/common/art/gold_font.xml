<?xml version='1.0' encoding='utf-8'?>
<font>
  <info face="Winstage Gold" size="128" unicode="1" />
  <common lineHeight="128" base="110" scaleW="1020" scaleH="613" pages="1" />
  <pages>
    <page id="0" file="gold_font.png" />
  </pages>
  <chars count="52">
    <char id="32" x="0" y="0" width="1" height="1" xoffset="0" yoffset="0" xadvance="36" page="0" chnl="15" />
    <char id="65" x="3" y="0" width="115" height="110" xoffset="-2" yoffset="14" xadvance="112" page="0" chnl="15" />
    <char id="66" x="120" y="0" width="97" height="110" xoffset="-2" yoffset="14" xadvance="95" page="0" chnl="15" />
    <char id="67" x="219" y="0" width="93" height="113" xoffset="-2" yoffset="12" xadvance="91" page="0" chnl="15" />
    <char id="68" x="314" y="0" width="102" height="110" xoffset="-2" yoffset="14" xadvance="99" page="0" chnl="15" />
    <char id="69" x="418" y="0" width="92" height="110" xoffset="-2" yoffset="14" xadvance="89" page="0" chnl="15" />
    <char id="70" x="512" y="0" width="90" height="110" xoffset="-2" yoffset="14" xadvance="88" page="0" chnl="15" />
    <char id="71" x="604" y="0" width="101" height="113" xoffset="-2" yoffset="12" xadvance="99" page="0" chnl="15" />
    <char id="72" x="707" y="0" width="111" height="110" xoffset="-2" yoffset="14" xadvance="108" page="0" chnl="15" />
    <char id="73" x="820" y="0" width="55" height="110" xoffset="-2" yoffset="14" xadvance="53" page="0" chnl="15" />
    <char id="74" x="877" y="0" width="84" height="111" xoffset="-2" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="75" x="0" y="115" width="116" height="110" xoffset="-2" yoffset="14" xadvance="113" page="0" chnl="15" />
    <char id="76" x="118" y="115" width="90" height="110" xoffset="-2" yoffset="14" xadvance="88" page="0" chnl="15" />
    <char id="77" x="210" y="115" width="129" height="110" xoffset="-2" yoffset="14" xadvance="126" page="0" chnl="15" />
    <char id="78" x="341" y="115" width="110" height="110" xoffset="-2" yoffset="14" xadvance="107" page="0" chnl="15" />
    <char id="79" x="453" y="115" width="100" height="113" xoffset="-2" yoffset="12" xadvance="98" page="0" chnl="15" />
    <char id="80" x="555" y="115" width="96" height="110" xoffset="-2" yoffset="14" xadvance="93" page="0" chnl="15" />
    <char id="81" x="653" y="115" width="100" height="129" xoffset="-2" yoffset="12" xadvance="98" page="0" chnl="15" />
    <char id="82" x="755" y="115" width="110" height="110" xoffset="-2" yoffset="14" xadvance="107" page="0" chnl="15" />
    <char id="83" x="867" y="115" width="82" height="113" xoffset="-2" yoffset="12" xadvance="79" page="0" chnl="15" />
    <char id="84" x="0" y="246" width="94" height="110" xoffset="-2" yoffset="14" xadvance="91" page="0" chnl="15" />
    <char id="85" x="96" y="246" width="108" height="111" xoffset="-2" yoffset="14" xadvance="106" page="0" chnl="15" />
    <char id="86" x="206" y="246" width="114" height="110" xoffset="-2" yoffset="14" xadvance="112" page="0" chnl="15" />
    <char id="87" x="322" y="246" width="151" height="110" xoffset="-2" yoffset="14" xadvance="148" page="0" chnl="15" />
    <char id="88" x="475" y="246" width="111" height="110" xoffset="-2" yoffset="14" xadvance="109" page="0" chnl="15" />
    <char id="89" x="588" y="246" width="110" height="110" xoffset="-2" yoffset="14" xadvance="107" page="0" chnl="15" />
    <char id="90" x="700" y="246" width="85" height="110" xoffset="-2" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="48" x="787" y="246" width="83" height="112" xoffset="-1" yoffset="13" xadvance="82" page="0" chnl="15" />
    <char id="49" x="872" y="246" width="67" height="110" xoffset="7" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="50" x="941" y="246" width="79" height="112" xoffset="1" yoffset="12" xadvance="82" page="0" chnl="15" />
    <char id="51" x="0" y="360" width="81" height="112" xoffset="0" yoffset="13" xadvance="82" page="0" chnl="15" />
    <char id="52" x="83" y="360" width="87" height="110" xoffset="-3" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="53" x="172" y="360" width="79" height="111" xoffset="1" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="54" x="253" y="360" width="81" height="111" xoffset="0" yoffset="13" xadvance="82" page="0" chnl="15" />
    <char id="55" x="336" y="360" width="78" height="110" xoffset="2" yoffset="14" xadvance="82" page="0" chnl="15" />
    <char id="56" x="416" y="360" width="83" height="112" xoffset="-1" yoffset="13" xadvance="82" page="0" chnl="15" />
    <char id="57" x="501" y="360" width="81" height="112" xoffset="0" yoffset="13" xadvance="82" page="0" chnl="15" />
    <char id="46" x="584" y="360" width="36" height="41" xoffset="-1" yoffset="83" xadvance="34" page="0" chnl="15" />
    <char id="44" x="622" y="360" width="36" height="57" xoffset="-1" yoffset="83" xadvance="34" page="0" chnl="15" />
    <char id="58" x="660" y="360" width="36" height="84" xoffset="-1" yoffset="40" xadvance="34" page="0" chnl="15" />
    <char id="33" x="698" y="360" width="39" height="112" xoffset="-1" yoffset="12" xadvance="38" page="0" chnl="15" />
    <char id="43" x="739" y="360" width="72" height="77" xoffset="-2" yoffset="34" xadvance="69" page="0" chnl="15" />
    <char id="45" x="813" y="360" width="52" height="34" xoffset="-2" yoffset="59" xadvance="49" page="0" chnl="15" />
    <char id="47" x="867" y="360" width="62" height="117" xoffset="-1" yoffset="12" xadvance="61" page="0" chnl="15" />
    <char id="39" x="931" y="360" width="36" height="57" xoffset="-1" yoffset="13" xadvance="34" page="0" chnl="15" />
    <char id="37" x="0" y="479" width="122" height="110" xoffset="-2" yoffset="14" xadvance="119" page="0" chnl="15" />
    <char id="120" x="124" y="479" width="72" height="81" xoffset="0" yoffset="43" xadvance="73" page="0" chnl="15" />
    <char id="215" x="198" y="479" width="69" height="74" xoffset="-1" yoffset="36" xadvance="68" page="0" chnl="15" />
    <char id="163" x="269" y="479" width="82" height="111" xoffset="-2" yoffset="13" xadvance="79" page="0" chnl="15" />
    <char id="36" x="353" y="479" width="82" height="134" xoffset="-2" yoffset="2" xadvance="79" page="0" chnl="15" />
    <char id="8364" x="437" y="479" width="97" height="113" xoffset="-2" yoffset="12" xadvance="95" page="0" chnl="15" />
    <char id="165" x="536" y="479" width="110" height="110" xoffset="-2" yoffset="14" xadvance="107" page="0" chnl="15" />
  </chars>
  <kernings count="90">
    <kerning first="65" second="84" amount="-17" />
    <kerning first="65" second="85" amount="-8" />
    <kerning first="65" second="86" amount="-17" />
    <kerning first="65" second="87" amount="-17" />
    <kerning first="65" second="89" amount="-17" />
    <kerning first="66" second="85" amount="-4" />
    <kerning first="66" second="86" amount="-4" />
    <kerning first="66" second="87" amount="-4" />
    <kerning first="66" second="89" amount="-4" />
    <kerning first="70" second="65" amount="-17" />
    <kerning first="70" second="74" amount="-14" />
    <kerning first="70" second="90" amount="-2" />
    <kerning first="71" second="65" amount="-5" />
    <kerning first="71" second="66" amount="-5" />
    <kerning first="71" second="68" amount="-6" />
    <kerning first="71" second="69" amount="-6" />
    <kerning first="71" second="70" amount="-6" />
    <kerning first="71" second="72" amount="-6" />
    <kerning first="71" second="73" amount="-6" />
    <kerning first="71" second="75" amount="-5" />
    <kerning first="71" second="76" amount="-6" />
    <kerning first="71" second="77" amount="-6" />
    <kerning first="71" second="78" amount="-5" />
    <kerning first="71" second="80" amount="-6" />
    <kerning first="71" second="82" amount="-5" />
    <kerning first="71" second="85" amount="-7" />
    <kerning first="71" second="86" amount="-7" />
    <kerning first="71" second="87" amount="-7" />
    <kerning first="71" second="88" amount="-7" />
    <kerning first="71" second="89" amount="-7" />
    <kerning first="74" second="65" amount="-8" />
    <kerning first="74" second="67" amount="-2" />
    <kerning first="74" second="71" amount="-2" />
    <kerning first="74" second="74" amount="-8" />
    <kerning first="74" second="90" amount="-2" />
    <kerning first="75" second="84" amount="-7" />
    <kerning first="75" second="85" amount="-7" />
    <kerning first="75" second="86" amount="-7" />
    <kerning first="75" second="87" amount="-7" />
    <kerning first="75" second="89" amount="-7" />
    <kerning first="76" second="84" amount="-17" />
    <kerning first="76" second="85" amount="-8" />
    <kerning first="76" second="86" amount="-17" />
    <kerning first="76" second="87" amount="-17" />
    <kerning first="76" second="89" amount="-17" />
    <kerning first="78" second="65" amount="-7" />
    <kerning first="78" second="74" amount="-8" />
    <kerning first="79" second="68" amount="-2" />
    <kerning first="80" second="65" amount="-17" />
    <kerning first="80" second="74" amount="-3" />
    <kerning first="80" second="90" amount="-2" />
    <kerning first="81" second="68" amount="-2" />
    <kerning first="82" second="84" amount="-13" />
    <kerning first="82" second="85" amount="-8" />
    <kerning first="82" second="86" amount="-13" />
    <kerning first="82" second="87" amount="-13" />
    <kerning first="82" second="89" amount="-13" />
    <kerning first="83" second="85" amount="-3" />
    <kerning first="83" second="86" amount="-3" />
    <kerning first="83" second="87" amount="-3" />
    <kerning first="83" second="88" amount="-2" />
    <kerning first="83" second="89" amount="-3" />
    <kerning first="84" second="65" amount="-17" />
    <kerning first="84" second="74" amount="-17" />
    <kerning first="84" second="90" amount="-2" />
    <kerning first="85" second="65" amount="-8" />
    <kerning first="85" second="67" amount="-2" />
    <kerning first="85" second="71" amount="-2" />
    <kerning first="85" second="74" amount="-8" />
    <kerning first="85" second="90" amount="-2" />
    <kerning first="86" second="65" amount="-17" />
    <kerning first="86" second="67" amount="-2" />
    <kerning first="86" second="71" amount="-2" />
    <kerning first="86" second="74" amount="-17" />
    <kerning first="86" second="90" amount="-2" />
    <kerning first="87" second="65" amount="-17" />
    <kerning first="87" second="67" amount="-2" />
    <kerning first="87" second="71" amount="-2" />
    <kerning first="87" second="74" amount="-17" />
    <kerning first="87" second="90" amount="-2" />
    <kerning first="88" second="84" amount="-3" />
    <kerning first="88" second="85" amount="-3" />
    <kerning first="88" second="86" amount="-3" />
    <kerning first="88" second="87" amount="-3" />
    <kerning first="88" second="89" amount="-3" />
    <kerning first="89" second="65" amount="-17" />
    <kerning first="89" second="67" amount="-2" />
    <kerning first="89" second="71" amount="-2" />
    <kerning first="89" second="74" amount="-17" />
    <kerning first="89" second="90" amount="-2" />
  </kernings>
</font>
