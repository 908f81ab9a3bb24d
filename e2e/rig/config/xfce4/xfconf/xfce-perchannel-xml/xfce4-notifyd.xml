<?xml version="1.0" encoding="UTF-8"?>
<channel name="xfce4-notifyd" version="1.0">
  <property name="do-fadeout" type="bool" value="false"/>
  <property name="initial-opacity" type="double" value="1"/>
  <property name="log-max-size" type="uint" value="0"/>
</channel>
