<!-- A promotable bundle that loses the host of its promoted replica.
  step:
  step: -f node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config/>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="node1-params">
          <nvpair id="node1-params-master-store" name="master-store" value="5"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2">
        <instance_attributes id="node2-params">
          <nvpair id="node2-params-master-store" name="master-store" value="10"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_ipmilan"/>
      <bundle id="cache">
        <meta_attributes id="cache-meta">
          <nvpair id="cache-meta-container-attribute-target" name="container-attribute-target" value="host"/>
        </meta_attributes>
        <podman image="localhost/cache" replicas="2" promoted-max="1"/>
        <network control-port="3124"/>
        <primitive id="store" class="ocf" provider="pacemaker" type="Stateful"/>
      </bundle>
    </resources>
    <constraints/>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
