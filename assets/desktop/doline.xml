<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-doline">
    <comment>Doline map, siege plan or pack</comment>
    <icon name="doline"/>
    <glob pattern="*.map.ron"/>
    <glob pattern="*.map.ron.gz"/>
    <glob pattern="*.siege.ron"/>
    <glob pattern="*.doline"/>
  </mime-type>
</mime-info>
