<!-- One node is unhealthy and another is shutting down, which locks what it runs.
  step:
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config>
      <cluster_property_set id="cluster-options">
        <nvpair id="cluster-options-stonith-enabled" name="stonith-enabled" value="false"/>
        <nvpair id="cluster-options-node-health-strategy" name="node-health-strategy" value="migrate-on-red"/>
        <nvpair id="cluster-options-shutdown-lock" name="shutdown-lock" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="node1-params">
          <nvpair id="node1-params-health-disk" name="#health-disk" value="red"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2"/>
      <node id="3" uname="node3">
        <instance_attributes id="node3-params">
          <nvpair id="node3-params-shutdown" name="shutdown" value="1767225500"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="web" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="disk-monitor" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="disk-monitor-meta">
          <nvpair id="disk-monitor-meta-allow-unhealthy-nodes" name="allow-unhealthy-nodes" value="true"/>
        </meta_attributes>
      </primitive>
    </resources>
    <constraints/>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="3" uname="node3" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="web" class="ocf" provider="heartbeat" type="Dummy">
            <lrm_rsc_op id="web_last_0" operation="start" call-id="1" rc-code="0" op-status="0" interval="0" transition-key="1:1:0:x" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
