<!-- Virtual machines, one of which migrates back when its node returns.
  step:
  step: -d node2
  step: -u node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config>
      <cluster_property_set id="cluster-options">
        <nvpair id="cluster-options-stonith-enabled" name="stonith-enabled" value="false"/>
        <nvpair id="cluster-options-placement-strategy" name="placement-strategy" value="balanced"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <utilization id="node1-load">
          <nvpair id="node1-load-cpu" name="cpu" value="6"/>
        </utilization>
      </node>
      <node id="2" uname="node2">
        <utilization id="node2-load">
          <nvpair id="node2-load-cpu" name="cpu" value="6"/>
        </utilization>
      </node>
    </nodes>
    <resources>
      <primitive id="vm1" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="vm1-meta">
          <nvpair id="vm1-meta-allow-migrate" name="allow-migrate" value="true"/>
        </meta_attributes>
        <utilization id="vm1-load">
          <nvpair id="vm1-load-cpu" name="cpu" value="1"/>
        </utilization>
      </primitive>
      <primitive id="vm2" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="vm2-meta">
          <nvpair id="vm2-meta-allow-migrate" name="allow-migrate" value="true"/>
        </meta_attributes>
        <utilization id="vm2-load">
          <nvpair id="vm2-load-cpu" name="cpu" value="2"/>
        </utilization>
      </primitive>
      <primitive id="vm3" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="vm3-meta">
          <nvpair id="vm3-meta-allow-migrate" name="allow-migrate" value="true"/>
        </meta_attributes>
        <utilization id="vm3-load">
          <nvpair id="vm3-load-cpu" name="cpu" value="3"/>
        </utilization>
      </primitive>
    </resources>
    <constraints>
      <rsc_location id="vm2-on-node2" rsc="vm2" node="node2" score="10"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
