<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="32" tileheight="48" tilecount="18" columns="6">
 <image source="props.png" width="192" height="144" />
 <tile id="0">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="38" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="38" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="9" y="38" width="14" height="7" />
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
   <property name="light" type="int" value="6" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="12" y="38" width="8" height="7" />
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="38" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="9">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
   <property name="light" type="int" value="25" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="14" y="38" width="4" height="7" />
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="11">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="38" width="26" height="7" />
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="14">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="15">
  <properties>
   <property name="sort_offset" type="int" value="-3" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="38" width="10" height="7" />
  </objectgroup>
 </tile>
</tileset>
