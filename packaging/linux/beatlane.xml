<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-beatlane-replay">
    <comment>Beatlane replay</comment>
    <icon name="beatlane"/>
    <glob pattern="*.blr"/>
  </mime-type>
  <mime-type type="application/x-muse-dash-album">
    <comment>Muse Dash custom album</comment>
    <icon name="beatlane"/>
    <glob pattern="*.mdm"/>
  </mime-type>
  <!-- The low weight leaves the name to whatever osu! has installed. -->
  <mime-type type="application/x-osu-beatmap-archive">
    <glob pattern="*.osz" weight="10"/>
  </mime-type>
</mime-info>
