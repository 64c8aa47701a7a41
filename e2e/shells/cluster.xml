<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" execution-date="1767225602" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="options-quorum" name="no-quorum-policy" value="freeze"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="nodes-1">
          <nvpair id="nodes-1-rack" name="rack" value="1"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2">
        <instance_attributes id="nodes-2">
          <nvpair id="nodes-2-rack" name="rack" value="2"/>
        </instance_attributes>
      </node>
      <node id="3" uname="node3"/>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_legacy"/>
      <clone id="db-clone">
        <meta_attributes id="db-clone-meta">
          <nvpair id="db-promotable" name="promotable" value="true"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="pacemaker" type="Stateful">
          <operations>
            <op id="db-promoted" name="monitor" interval="10s" role="Promoted"/>
            <op id="db-unpromoted" name="monitor" interval="11s" role="Unpromoted"/>
          </operations>
        </primitive>
      </clone>
      <clone id="ping-clone">
        <primitive id="ping" class="ocf" provider="pacemaker" type="Dummy">
          <meta_attributes id="ping-meta">
            <nvpair id="ping-role" name="target-role" value="Stopped"/>
          </meta_attributes>
        </primitive>
      </clone>
      <primitive id="vip" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="vip-params">
          <nvpair id="vip-fake" name="fake" value="1"/>
        </instance_attributes>
        <operations>
          <op id="vip-monitor" name="monitor" interval="10s"/>
        </operations>
      </primitive>
      <primitive id="report" class="ocf" provider="pacemaker" type="Dummy">
        <meta_attributes id="report-meta">
          <nvpair id="report-priority" name="priority" value="1"/>
        </meta_attributes>
        <meta_attributes id="report-more">
          <nvpair id="report-role" name="target-role" value="Stopped"/>
        </meta_attributes>
        <operations>
          <op id="report-monitor" name="monitor" interval="10s"/>
        </operations>
      </primitive>
      <group id="web">
        <primitive id="fs" class="ocf" provider="pacemaker" type="Dummy">
          <meta_attributes id="fs-meta">
            <nvpair id="fs-role" name="target-role" value="Started"/>
          </meta_attributes>
          <operations>
            <op id="fs-monitor" name="monitor" interval="10s"/>
          </operations>
        </primitive>
        <primitive id="app" class="ocf" provider="pacemaker" type="Dummy">
          <operations>
            <op id="app-monitor" name="monitor" interval="10s"/>
          </operations>
        </primitive>
      </group>
    </resources>
    <constraints>
      <rsc_location id="web-prefers-node2" rsc="web" node="node2" score="50"/>
      <rsc_location id="cli-ban-report-on-node3" rsc="report" role="Started" node="node3" score="-INFINITY"/>
      <rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>
      <rsc_order id="db-before-vip" first="db-clone" first-action="promote" then="vip" then-action="start"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults">
        <nvpair id="defaults-stickiness" name="resource-stickiness" value="100"/>
      </meta_attributes>
    </rsc_defaults>
    <tags>
      <tag id="front">
        <obj_ref id="vip"/>
        <obj_ref id="report"/>
      </tag>
    </tags>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="report" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="report_last_0" operation_key="report_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_legacy">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_0" operation_key="db_promote_0" operation="promote" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767225601" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="db_monitor_10000" operation_key="db_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="4:-1:8:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="4" rc-code="8" op-status="0" interval="10000" last-rc-change="1767225601" exec-time="0" op-digest="4811cef7f7f94e3a35a70be7916cb2fd"/>
          </lrm_resource>
          <lrm_resource id="ping" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="ping_last_0" operation_key="ping_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225601" exec-time="0" op-digest="2b1b5ccbabbdb96f3f7edb41b0775563"/>
            <lrm_rsc_op id="vip_monitor_10000" operation_key="vip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225601" exec-time="0" op-digest="b771aad30f0d5ab86dcd6b4a3bc837f8"/>
          </lrm_resource>
          <lrm_resource id="fs" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="fs_last_0" operation_key="fs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="app" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="app_last_0" operation_key="app_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-master-db" name="master-db" value="1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="report" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="report_last_0" operation_key="report_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_legacy">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_0" operation_key="db_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="db_monitor_11000" operation_key="db_monitor_11000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="11000" last-rc-change="1767225600" exec-time="0" op-digest="4811cef7f7f94e3a35a70be7916cb2fd"/>
          </lrm_resource>
          <lrm_resource id="ping" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="ping_last_0" operation_key="ping_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="2b1b5ccbabbdb96f3f7edb41b0775563"/>
          </lrm_resource>
          <lrm_resource id="fs" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="fs_last_0" operation_key="fs_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="fs_monitor_10000" operation_key="fs_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" exec-time="0" op-digest="4811cef7f7f94e3a35a70be7916cb2fd"/>
          </lrm_resource>
          <lrm_resource id="app" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="app_last_0" operation_key="app_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="app_monitor_10000" operation_key="app_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" exec-time="0" op-digest="4811cef7f7f94e3a35a70be7916cb2fd"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-master-db" name="master-db" value="1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
    <node_state id="3" uname="node3" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="report" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="report_last_0" operation_key="report_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_legacy">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_0" operation_key="db_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="db_monitor_11000" operation_key="db_monitor_11000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:-1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="3" rc-code="0" op-status="0" interval="11000" last-rc-change="1767225600" exec-time="0" op-digest="4811cef7f7f94e3a35a70be7916cb2fd"/>
          </lrm_resource>
          <lrm_resource id="ping" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="ping_last_0" operation_key="ping_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="2b1b5ccbabbdb96f3f7edb41b0775563"/>
          </lrm_resource>
          <lrm_resource id="fs" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="fs_last_0" operation_key="fs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="app" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="app_last_0" operation_key="app_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:-1:7:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" exit-reason="" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" exec-time="0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="3">
        <instance_attributes id="status-3">
          <nvpair id="status-3-master-db" name="master-db" value="1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
  </status>
</cib>
