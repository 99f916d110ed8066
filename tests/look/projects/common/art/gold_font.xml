<?xml version='1.0' encoding='utf-8'?>
<font>
  <info face="Winstage Gold" size="32" unicode="1" />
  <common lineHeight="32" base="27" scaleW="255" scaleH="153" pages="1" />
  <pages>
    <page id="0" file="gold_font.png" />
  </pages>
  <chars count="52">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="9" page="0" chnl="15" />
    <char id="65" x="0" y="0" width="28" height="27" xoffset="0" yoffset="3" xadvance="28" page="0" chnl="15" />
    <char id="66" x="30" y="0" width="24" height="27" xoffset="0" yoffset="3" xadvance="23" page="0" chnl="15" />
    <char id="67" x="54" y="0" width="23" height="28" xoffset="0" yoffset="3" xadvance="22" page="0" chnl="15" />
    <char id="68" x="78" y="0" width="25" height="27" xoffset="0" yoffset="3" xadvance="24" page="0" chnl="15" />
    <char id="69" x="104" y="0" width="23" height="27" xoffset="0" yoffset="3" xadvance="22" page="0" chnl="15" />
    <char id="70" x="128" y="0" width="22" height="27" xoffset="0" yoffset="3" xadvance="22" page="0" chnl="15" />
    <char id="71" x="151" y="0" width="25" height="28" xoffset="0" yoffset="3" xadvance="24" page="0" chnl="15" />
    <char id="72" x="176" y="0" width="27" height="27" xoffset="0" yoffset="3" xadvance="27" page="0" chnl="15" />
    <char id="73" x="205" y="0" width="13" height="27" xoffset="0" yoffset="3" xadvance="13" page="0" chnl="15" />
    <char id="74" x="219" y="0" width="21" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="75" x="0" y="28" width="29" height="27" xoffset="0" yoffset="3" xadvance="28" page="0" chnl="15" />
    <char id="76" x="29" y="28" width="22" height="27" xoffset="0" yoffset="3" xadvance="22" page="0" chnl="15" />
    <char id="77" x="52" y="28" width="32" height="27" xoffset="0" yoffset="3" xadvance="31" page="0" chnl="15" />
    <char id="78" x="85" y="28" width="27" height="27" xoffset="0" yoffset="3" xadvance="26" page="0" chnl="15" />
    <char id="79" x="113" y="28" width="25" height="28" xoffset="0" yoffset="3" xadvance="24" page="0" chnl="15" />
    <char id="80" x="138" y="28" width="24" height="27" xoffset="0" yoffset="3" xadvance="23" page="0" chnl="15" />
    <char id="81" x="163" y="28" width="25" height="32" xoffset="0" yoffset="3" xadvance="24" page="0" chnl="15" />
    <char id="82" x="188" y="28" width="27" height="27" xoffset="0" yoffset="3" xadvance="26" page="0" chnl="15" />
    <char id="83" x="216" y="28" width="20" height="28" xoffset="0" yoffset="3" xadvance="19" page="0" chnl="15" />
    <char id="84" x="0" y="61" width="23" height="27" xoffset="0" yoffset="3" xadvance="22" page="0" chnl="15" />
    <char id="85" x="24" y="61" width="27" height="27" xoffset="0" yoffset="3" xadvance="26" page="0" chnl="15" />
    <char id="86" x="51" y="61" width="28" height="27" xoffset="0" yoffset="3" xadvance="28" page="0" chnl="15" />
    <char id="87" x="80" y="61" width="37" height="27" xoffset="0" yoffset="3" xadvance="37" page="0" chnl="15" />
    <char id="88" x="118" y="61" width="27" height="27" xoffset="0" yoffset="3" xadvance="27" page="0" chnl="15" />
    <char id="89" x="147" y="61" width="27" height="27" xoffset="0" yoffset="3" xadvance="26" page="0" chnl="15" />
    <char id="90" x="175" y="61" width="21" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="48" x="196" y="61" width="20" height="28" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="49" x="218" y="61" width="16" height="27" xoffset="1" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="50" x="235" y="61" width="19" height="28" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="51" x="0" y="90" width="20" height="28" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="52" x="20" y="90" width="21" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="53" x="43" y="90" width="19" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="54" x="63" y="90" width="20" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="55" x="84" y="90" width="19" height="27" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="56" x="104" y="90" width="20" height="28" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="57" x="125" y="90" width="20" height="28" xoffset="0" yoffset="3" xadvance="20" page="0" chnl="15" />
    <char id="46" x="146" y="90" width="9" height="10" xoffset="0" yoffset="20" xadvance="8" page="0" chnl="15" />
    <char id="44" x="155" y="90" width="9" height="14" xoffset="0" yoffset="20" xadvance="8" page="0" chnl="15" />
    <char id="58" x="165" y="90" width="9" height="21" xoffset="0" yoffset="10" xadvance="8" page="0" chnl="15" />
    <char id="33" x="174" y="90" width="9" height="28" xoffset="0" yoffset="3" xadvance="9" page="0" chnl="15" />
    <char id="43" x="184" y="90" width="18" height="19" xoffset="0" yoffset="8" xadvance="17" page="0" chnl="15" />
    <char id="45" x="203" y="90" width="13" height="8" xoffset="0" yoffset="14" xadvance="12" page="0" chnl="15" />
    <char id="47" x="216" y="90" width="15" height="29" xoffset="0" yoffset="3" xadvance="15" page="0" chnl="15" />
    <char id="39" x="232" y="90" width="9" height="14" xoffset="0" yoffset="3" xadvance="8" page="0" chnl="15" />
    <char id="37" x="0" y="119" width="30" height="27" xoffset="0" yoffset="3" xadvance="29" page="0" chnl="15" />
    <char id="120" x="31" y="119" width="18" height="20" xoffset="0" yoffset="10" xadvance="18" page="0" chnl="15" />
    <char id="215" x="49" y="119" width="17" height="18" xoffset="0" yoffset="9" xadvance="17" page="0" chnl="15" />
    <char id="163" x="67" y="119" width="20" height="27" xoffset="0" yoffset="3" xadvance="19" page="0" chnl="15" />
    <char id="36" x="88" y="119" width="20" height="33" xoffset="0" yoffset="0" xadvance="19" page="0" chnl="15" />
    <char id="8364" x="109" y="119" width="24" height="28" xoffset="0" yoffset="3" xadvance="23" page="0" chnl="15" />
    <char id="165" x="134" y="119" width="27" height="27" xoffset="0" yoffset="3" xadvance="26" page="0" chnl="15" />
  </chars>
  <kernings count="90">
    <kerning first="65" second="84" amount="-4" />
    <kerning first="65" second="85" amount="-2" />
    <kerning first="65" second="86" amount="-4" />
    <kerning first="65" second="87" amount="-4" />
    <kerning first="65" second="89" amount="-4" />
    <kerning first="66" second="85" amount="-1" />
    <kerning first="66" second="86" amount="-1" />
    <kerning first="66" second="87" amount="-1" />
    <kerning first="66" second="89" amount="-1" />
    <kerning first="70" second="65" amount="-4" />
    <kerning first="70" second="74" amount="-3" />
    <kerning first="70" second="90" amount="0" />
    <kerning first="71" second="65" amount="-1" />
    <kerning first="71" second="66" amount="-1" />
    <kerning first="71" second="68" amount="-1" />
    <kerning first="71" second="69" amount="-1" />
    <kerning first="71" second="70" amount="-1" />
    <kerning first="71" second="72" amount="-1" />
    <kerning first="71" second="73" amount="-1" />
    <kerning first="71" second="75" amount="-1" />
    <kerning first="71" second="76" amount="-1" />
    <kerning first="71" second="77" amount="-1" />
    <kerning first="71" second="78" amount="-1" />
    <kerning first="71" second="80" amount="-1" />
    <kerning first="71" second="82" amount="-1" />
    <kerning first="71" second="85" amount="-1" />
    <kerning first="71" second="86" amount="-1" />
    <kerning first="71" second="87" amount="-1" />
    <kerning first="71" second="88" amount="-1" />
    <kerning first="71" second="89" amount="-1" />
    <kerning first="74" second="65" amount="-2" />
    <kerning first="74" second="67" amount="0" />
    <kerning first="74" second="71" amount="0" />
    <kerning first="74" second="74" amount="-2" />
    <kerning first="74" second="90" amount="0" />
    <kerning first="75" second="84" amount="-1" />
    <kerning first="75" second="85" amount="-1" />
    <kerning first="75" second="86" amount="-1" />
    <kerning first="75" second="87" amount="-1" />
    <kerning first="75" second="89" amount="-1" />
    <kerning first="76" second="84" amount="-4" />
    <kerning first="76" second="85" amount="-2" />
    <kerning first="76" second="86" amount="-4" />
    <kerning first="76" second="87" amount="-4" />
    <kerning first="76" second="89" amount="-4" />
    <kerning first="78" second="65" amount="-1" />
    <kerning first="78" second="74" amount="-2" />
    <kerning first="79" second="68" amount="0" />
    <kerning first="80" second="65" amount="-4" />
    <kerning first="80" second="74" amount="0" />
    <kerning first="80" second="90" amount="0" />
    <kerning first="81" second="68" amount="0" />
    <kerning first="82" second="84" amount="-3" />
    <kerning first="82" second="85" amount="-2" />
    <kerning first="82" second="86" amount="-3" />
    <kerning first="82" second="87" amount="-3" />
    <kerning first="82" second="89" amount="-3" />
    <kerning first="83" second="85" amount="0" />
    <kerning first="83" second="86" amount="0" />
    <kerning first="83" second="87" amount="0" />
    <kerning first="83" second="88" amount="0" />
    <kerning first="83" second="89" amount="0" />
    <kerning first="84" second="65" amount="-4" />
    <kerning first="84" second="74" amount="-4" />
    <kerning first="84" second="90" amount="0" />
    <kerning first="85" second="65" amount="-2" />
    <kerning first="85" second="67" amount="0" />
    <kerning first="85" second="71" amount="0" />
    <kerning first="85" second="74" amount="-2" />
    <kerning first="85" second="90" amount="0" />
    <kerning first="86" second="65" amount="-4" />
    <kerning first="86" second="67" amount="0" />
    <kerning first="86" second="71" amount="0" />
    <kerning first="86" second="74" amount="-4" />
    <kerning first="86" second="90" amount="0" />
    <kerning first="87" second="65" amount="-4" />
    <kerning first="87" second="67" amount="0" />
    <kerning first="87" second="71" amount="0" />
    <kerning first="87" second="74" amount="-4" />
    <kerning first="87" second="90" amount="0" />
    <kerning first="88" second="84" amount="0" />
    <kerning first="88" second="85" amount="0" />
    <kerning first="88" second="86" amount="0" />
    <kerning first="88" second="87" amount="0" />
    <kerning first="88" second="89" amount="0" />
    <kerning first="89" second="65" amount="-4" />
    <kerning first="89" second="67" amount="0" />
    <kerning first="89" second="71" amount="0" />
    <kerning first="89" second="74" amount="-4" />
    <kerning first="89" second="90" amount="0" />
  </kernings>
</font>
