<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="64" tilecount="6" columns="6">
 <image source="trees.png" width="288" height="64" />
 <tile id="0">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="18" y="51" width="12" height="7" />
  </objectgroup>
 </tile>
</tileset>
