<!-- PostgreSQL with a floating IP. A primary and two standbys, with an address that follows the primary. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="postgres"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="nodes-1">
          <nvpair id="nodes-1-master-db" name="master-db" value="1001"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2">
        <instance_attributes id="nodes-2">
          <nvpair id="nodes-2-master-db" name="master-db" value="1000"/>
        </instance_attributes>
      </node>
      <node id="3" uname="node3">
        <instance_attributes id="nodes-3">
          <nvpair id="nodes-3-master-db" name="master-db" value="990"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_apc_snmp" description="Switched power strip">
        <instance_attributes id="fence-params">
          <nvpair id="fence-params-ip" name="ip" value="192.0.2.5"/>
          <nvpair id="fence-params-username" name="username" value="fencer"/>
          <nvpair id="fence-params-password" name="password" value="example-only"/>
          <nvpair id="fence-params-pcmk_host_map" name="pcmk_host_map" value="node1:1;node2:2;node3:3"/>
        </instance_attributes>
        <operations>
          <op id="fence-monitor" name="monitor" interval="60s" timeout="20s"/>
        </operations>
      </primitive>
      <clone id="db-clone">
        <meta_attributes id="db-clone-meta">
          <nvpair id="db-clone-meta-promotable" name="promotable" value="true"/>
          <nvpair id="db-clone-meta-notify" name="notify" value="true"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="heartbeat" type="pgsqlms" description="PostgreSQL 15">
          <instance_attributes id="db-params">
            <nvpair id="db-params-bindir" name="bindir" value="/usr/lib/postgresql/15/bin"/>
            <nvpair id="db-params-pgdata" name="pgdata" value="/etc/postgresql/15/main"/>
          </instance_attributes>
          <operations>
            <op id="db-start" name="start" interval="0s" timeout="60s"/>
            <op id="db-stop" name="stop" interval="0s" timeout="60s"/>
            <op id="db-promote" name="promote" interval="0s" timeout="30s"/>
            <op id="db-demote" name="demote" interval="0s" timeout="120s"/>
            <op id="db-notify" name="notify" interval="0s" timeout="60s"/>
            <op id="db-monitor-promoted" name="monitor" interval="15s" timeout="10s" role="Promoted"/>
            <op id="db-monitor-unpromoted" name="monitor" interval="16s" timeout="10s" role="Unpromoted"/>
          </operations>
        </primitive>
      </clone>
      <primitive id="vip" class="ocf" provider="heartbeat" type="IPaddr2" description="Address of the primary">
        <instance_attributes id="vip-params">
          <nvpair id="vip-params-ip" name="ip" value="192.0.2.10"/>
          <nvpair id="vip-params-cidr_netmask" name="cidr_netmask" value="24"/>
        </instance_attributes>
        <operations>
          <op id="vip-monitor" name="monitor" interval="10s" timeout="20s"/>
        </operations>
      </primitive>
    </resources>
    <constraints>
      <rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>
      <rsc_order id="db-before-vip" first="db-clone" first-action="promote" then="vip" then-action="start" kind="Mandatory"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults">
        <nvpair id="defaults-resource-stickiness" name="resource-stickiness" value="100"/>
        <nvpair id="defaults-migration-threshold" name="migration-threshold" value="3"/>
      </meta_attributes>
    </rsc_defaults>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
            <lrm_rsc_op id="fence_monitor_60000" operation_key="fence_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="11a09df8c503b2ad3489286be03ba0ec"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="heartbeat" type="pgsqlms">
            <lrm_rsc_op id="db_last_0" operation_key="db_promote_0" operation="promote" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_start_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_pre_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="6" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_monitor_15000" operation_key="db_monitor_15000" operation="monitor" crm_feature_set="3.20.1" transition-key="7:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:8;7:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="7" rc-code="8" op-status="0" interval="15000" last-rc-change="1767222000" op-digest="52c785c57168da4160590fd6ee62e37d"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ae06a3ac7cfcb6a2ecf8efb773617766"/>
            <lrm_rsc_op id="vip_monitor_10000" operation_key="vip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767222000" op-digest="2e30f5a4144802a5a228c4c7cf8b1d87"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="heartbeat" type="pgsqlms">
            <lrm_rsc_op id="db_last_0" operation_key="db_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_start_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_pre_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_monitor_16000" operation_key="db_monitor_16000" operation="monitor" crm_feature_set="3.20.1" transition-key="6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="6" rc-code="0" op-status="0" interval="16000" last-rc-change="1767222000" op-digest="52c785c57168da4160590fd6ee62e37d"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ae06a3ac7cfcb6a2ecf8efb773617766"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="3" uname="node3" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="heartbeat" type="pgsqlms">
            <lrm_rsc_op id="db_last_0" operation_key="db_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_start_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_pre_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_post_notify_promote_0" operation_key="db_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="b9193a0441088eb1ad9cc36e361acc30"/>
            <lrm_rsc_op id="db_monitor_16000" operation_key="db_monitor_16000" operation="monitor" crm_feature_set="3.20.1" transition-key="6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="6" rc-code="0" op-status="0" interval="16000" last-rc-change="1767222000" op-digest="52c785c57168da4160590fd6ee62e37d"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ae06a3ac7cfcb6a2ecf8efb773617766"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
