<!-- Two stacked clones, of which the lower fails on one node.
  step:
  step: -i dlm_monitor_10000@node1=7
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
      <clone id="locks">
        <primitive id="dlm" class="ocf" provider="heartbeat" type="Dummy">
          <operations>
            <op id="dlm-monitor-10s" name="monitor" interval="10s"/>
          </operations>
        </primitive>
      </clone>
      <clone id="mounts">
        <meta_attributes id="mounts-meta">
          <nvpair id="mounts-meta-interleave" name="interleave" value="true"/>
        </meta_attributes>
        <group id="storage">
          <primitive id="lvm" class="ocf" provider="heartbeat" type="Dummy"/>
          <primitive id="fs" class="ocf" provider="heartbeat" type="Dummy"/>
        </group>
      </clone>
    </resources>
    <constraints>
      <rsc_colocation id="mounts-with-locks" rsc="mounts" with-rsc="locks" score="INFINITY"/>
      <rsc_order id="locks-then-mounts" first="locks" then="mounts"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
