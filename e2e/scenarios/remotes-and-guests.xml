<!-- Services on a remote node and in a guest, whose hosts fail.
  step:
  step: -f node2
  step: -i edge_monitor_10000@node1=1
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config/>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_ipmilan"/>
      <primitive id="edge" class="ocf" provider="pacemaker" type="remote">
        <operations>
          <op id="edge-monitor-10s" name="monitor" interval="10s"/>
        </operations>
      </primitive>
      <primitive id="vm" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="vm-meta">
          <nvpair id="vm-meta-remote-node" name="remote-node" value="guest"/>
        </meta_attributes>
      </primitive>
      <primitive id="sensor" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="wiki" class="ocf" provider="heartbeat" type="Dummy"/>
    </resources>
    <constraints>
      <rsc_location id="sensor-on-edge" rsc="sensor" node="edge" score="100"/>
      <rsc_location id="wiki-on-guest" rsc="wiki" node="guest" score="100"/>
      <rsc_location id="vm-on-node2" rsc="vm" node="node2" score="50"/>
      <rsc_location id="edge-on-node2" rsc="edge" node="node2" score="50"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults-meta">
        <nvpair id="defaults-meta-resource-stickiness" name="resource-stickiness" value="10"/>
      </meta_attributes>
    </rsc_defaults>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
