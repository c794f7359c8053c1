<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="hexes" tilewidth="32" tileheight="44" tilecount="10" columns="5">
 <tileoffset x="0" y="4" />
 <image source="hexes.png" width="160" height="88" />
 <tile id="0" type="Sea">
  <animation>
   <frame tileid="0" duration="320" />
   <frame tileid="1" duration="320" />
   <frame tileid="2" duration="320" />
   <frame tileid="3" duration="320" />
  </animation>
 </tile>
 <tile id="4" type="Beach">
  <properties>
   <property name="cost" type="int" value="1" />
  </properties>
 </tile>
 <tile id="5" type="Meadow">
  <properties>
   <property name="cost" type="int" value="1" />
  </properties>
 </tile>
 <tile id="6" type="Field">
  <properties>
   <property name="cost" type="int" value="1" />
  </properties>
 </tile>
 <tile id="7" type="Village">
  <properties>
   <property name="cost" type="int" value="1" />
  </properties>
 </tile>
 <tile id="8" type="Forest">
  <properties>
   <property name="cost" type="int" value="2" />
  </properties>
 </tile>
 <tile id="9" type="Mountain">
  <properties>
   <property name="cost" type="int" value="3" />
  </properties>
 </tile>
</tileset>
