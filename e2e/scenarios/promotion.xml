<!-- A notifying database whose primary is lost, with an address that follows it.
  step:
  step: -f node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config/>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="node1-params">
          <nvpair id="node1-params-master-db" name="master-db" value="5"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2">
        <instance_attributes id="node2-params">
          <nvpair id="node2-params-master-db" name="master-db" value="10"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_ipmilan"/>
      <clone id="db-clone">
        <meta_attributes id="db-clone-meta">
          <nvpair id="db-clone-meta-promotable" name="promotable" value="true"/>
          <nvpair id="db-clone-meta-notify" name="notify" value="true"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="pacemaker" type="Stateful">
          <operations>
            <op id="db-monitor-10s" name="monitor" interval="10s"/>
            <op id="db-monitor-9s" name="monitor" interval="9s" role="Promoted"/>
          </operations>
        </primitive>
      </clone>
      <primitive id="ip" class="ocf" provider="heartbeat" type="Dummy"/>
    </resources>
    <constraints>
      <rsc_colocation id="ip-with-db-clone" rsc="ip" with-rsc="db-clone" score="INFINITY" with-rsc-role="Promoted"/>
      <rsc_order id="db-clone-then-ip" first="db-clone" then="ip" first-action="promote" then-action="start"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
