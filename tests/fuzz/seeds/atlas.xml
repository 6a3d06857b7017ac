<?xml version="1.0"?>
<TextureAtlas imagePath="a.png" width="48" height="31">
  <SubTexture name="a" x="1" y="2" width="8" height="6" frameX="-1" frameY="-2" frameWidth="12" frameHeight="12" rotated="true"/>
  <SubTexture name="b" x="20" y="2" width="8" height="6"/>
</TextureAtlas>
