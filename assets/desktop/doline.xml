<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-doline">
    <comment>Doline map or siege plan</comment>
    <icon name="doline"/>
    <glob pattern="*.map.ron"/>
    <glob pattern="*.map.ron.gz"/>
    <glob pattern="*.siege.ron"/>
  </mime-type>
</mime-info>
