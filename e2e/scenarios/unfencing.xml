<!-- Storage fencing, which has to let each node in before anything starts.
  step:
  step: -f node2
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config/>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
    </nodes>
    <resources>
      <primitive id="scsi" class="stonith" type="fence_scsi">
        <meta_attributes id="scsi-meta">
          <nvpair id="scsi-meta-provides" name="provides" value="unfencing"/>
        </meta_attributes>
      </primitive>
      <primitive id="fs" class="ocf" provider="heartbeat" type="Dummy"/>
    </resources>
    <constraints/>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
