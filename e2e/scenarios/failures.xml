<!-- A group whose members fail, first softly and then for good.
  step:
  step: -i httpd_monitor_10000@node2=7
  step: -i ip_monitor_10000@node2=5
  step: -i ip_stop_0@node1=1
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
      <group id="web">
        <primitive id="ip" class="ocf" provider="heartbeat" type="Dummy">
          <operations>
            <op id="ip-monitor-10s" name="monitor" interval="10s"/>
          </operations>
        </primitive>
        <primitive id="httpd" class="ocf" provider="heartbeat" type="Dummy">
          <meta_attributes id="httpd-meta">
            <nvpair id="httpd-meta-migration-threshold" name="migration-threshold" value="2"/>
          </meta_attributes>
          <operations>
            <op id="httpd-monitor-10s" name="monitor" interval="10s"/>
          </operations>
        </primitive>
      </group>
    </resources>
    <constraints/>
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
