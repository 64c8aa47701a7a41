<!-- A chain of dependents, a rival, and an ordered set.
  step:
  step: -d node2
  step: -u node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config>
      <cluster_property_set id="cluster-options">
        <nvpair id="cluster-options-stonith-enabled" name="stonith-enabled" value="false"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
    </nodes>
    <resources>
      <primitive id="disk" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="db" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="app" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="backup" class="ocf" provider="heartbeat" type="Dummy"/>
    </resources>
    <constraints>
      <rsc_colocation id="stack" score="INFINITY">
        <resource_set id="stack-members">
          <resource_ref id="disk"/>
          <resource_ref id="db"/>
          <resource_ref id="app"/>
        </resource_set>
      </rsc_colocation>
      <rsc_order id="sequence">
        <resource_set id="sequence-members">
          <resource_ref id="disk"/>
          <resource_ref id="db"/>
          <resource_ref id="app"/>
        </resource_set>
      </rsc_order>
      <rsc_colocation id="backup-with-db" rsc="backup" with-rsc="db" score="-INFINITY"/>
      <rsc_location id="app-on-node2" rsc="app" node="node2" score="50"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
