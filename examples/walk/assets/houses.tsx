<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="houses" tilewidth="80" tileheight="80" tilecount="3" columns="3">
 <image source="houses.png" width="240" height="80" />
 <tile id="0">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="7" y="44" width="66" height="31" />
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="44" width="58" height="31" />
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="sort_offset" type="int" value="-6" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="44" width="58" height="31" />
  </objectgroup>
 </tile>
</tileset>
