<robot name="arm">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <link name="a"><visual><origin xyz="0 0 1" rpy="0 1 0"/><geometry><box size="1 2 3"/></geometry><material name="red"/></visual></link>
  <link name="b"><visual><geometry><cylinder radius="1" length="2"/></geometry></visual></link>
  <link name="c"><visual><geometry><sphere radius="1"/></geometry></visual></link>
  <joint name="j" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 0 2"/><limit lower="-1" upper="1"/></joint>
  <joint name="k" type="prismatic"><parent link="b"/><child link="c"/><mimic joint="j" multiplier="2" offset="1"/></joint>
</robot>
