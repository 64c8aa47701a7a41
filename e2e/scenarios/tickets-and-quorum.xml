<!-- A site that gains and loses its ticket, and then its quorum.
  step:
  step: -g site
  step: -r site
  step: -q false -d node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config>
      <cluster_property_set id="cluster-options">
        <nvpair id="cluster-options-stonith-enabled" name="stonith-enabled" value="false"/>
        <nvpair id="cluster-options-no-quorum-policy" name="no-quorum-policy" value="stop"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
    </nodes>
    <resources>
      <primitive id="ip" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="arbiter" class="ocf" provider="heartbeat" type="Dummy"/>
    </resources>
    <constraints>
      <rsc_ticket id="ip-needs-site" rsc="ip" ticket="site" loss-policy="stop"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
