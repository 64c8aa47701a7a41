<!-- SAP central services. An ASCS that must restart beside the ERS, which holds the copy of its locks. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="erp-central"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="sap1"/>
      <node id="2" uname="sap2"/>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_apc_snmp" description="Switched power strip">
        <instance_attributes id="fence-params">
          <nvpair id="fence-params-ip" name="ip" value="192.0.2.5"/>
          <nvpair id="fence-params-username" name="username" value="fencer"/>
          <nvpair id="fence-params-password" name="password" value="example-only"/>
          <nvpair id="fence-params-pcmk_host_map" name="pcmk_host_map" value="sap1:1;sap2:2"/>
          <nvpair id="fence-params-pcmk_delay_max" name="pcmk_delay_max" value="15s"/>
        </instance_attributes>
        <operations>
          <op id="fence-monitor" name="monitor" interval="60s" timeout="20s"/>
        </operations>
      </primitive>
      <group id="ascs-group">
        <meta_attributes id="ascs-group-meta">
          <nvpair id="ascs-group-meta-resource-stickiness" name="resource-stickiness" value="3000"/>
        </meta_attributes>
        <primitive id="ascs-ip" class="ocf" provider="heartbeat" type="IPaddr2" description="Address of the ASCS">
          <instance_attributes id="ascs-ip-params">
            <nvpair id="ascs-ip-params-ip" name="ip" value="192.0.2.31"/>
            <nvpair id="ascs-ip-params-cidr_netmask" name="cidr_netmask" value="24"/>
          </instance_attributes>
          <operations>
            <op id="ascs-ip-monitor" name="monitor" interval="10s" timeout="20s"/>
          </operations>
        </primitive>
        <primitive id="ascs-fs" class="ocf" provider="heartbeat" type="Filesystem" description="Folder of the ASCS">
          <instance_attributes id="ascs-fs-params">
            <nvpair id="ascs-fs-params-device" name="device" value="nfs:/erp/ASCS01"/>
            <nvpair id="ascs-fs-params-directory" name="directory" value="/usr/sap/ERP/ASCS01"/>
            <nvpair id="ascs-fs-params-fstype" name="fstype" value="nfs"/>
          </instance_attributes>
          <operations>
            <op id="ascs-fs-monitor" name="monitor" interval="20s" timeout="40s"/>
          </operations>
        </primitive>
        <primitive id="ascs" class="ocf" provider="heartbeat" type="SAPInstance" description="Central services">
          <instance_attributes id="ascs-params">
            <nvpair id="ascs-params-InstanceName" name="InstanceName" value="ERP_ASCS01_erpascs"/>
          </instance_attributes>
          <meta_attributes id="ascs-meta">
            <nvpair id="ascs-meta-resource-stickiness" name="resource-stickiness" value="5000"/>
            <nvpair id="ascs-meta-migration-threshold" name="migration-threshold" value="1"/>
            <nvpair id="ascs-meta-failure-timeout" name="failure-timeout" value="60s"/>
          </meta_attributes>
          <operations>
            <op id="ascs-start" name="start" interval="0s" timeout="180s"/>
            <op id="ascs-stop" name="stop" interval="0s" timeout="240s"/>
            <op id="ascs-monitor" name="monitor" interval="11s" timeout="60s"/>
          </operations>
        </primitive>
      </group>
      <group id="ers-group">
        <primitive id="ers-ip" class="ocf" provider="heartbeat" type="IPaddr2" description="Address of the ERS">
          <instance_attributes id="ers-ip-params">
            <nvpair id="ers-ip-params-ip" name="ip" value="192.0.2.32"/>
            <nvpair id="ers-ip-params-cidr_netmask" name="cidr_netmask" value="24"/>
          </instance_attributes>
          <operations>
            <op id="ers-ip-monitor" name="monitor" interval="10s" timeout="20s"/>
          </operations>
        </primitive>
        <primitive id="ers-fs" class="ocf" provider="heartbeat" type="Filesystem" description="Folder of the ERS">
          <instance_attributes id="ers-fs-params">
            <nvpair id="ers-fs-params-device" name="device" value="nfs:/erp/ERS11"/>
            <nvpair id="ers-fs-params-directory" name="directory" value="/usr/sap/ERP/ERS11"/>
            <nvpair id="ers-fs-params-fstype" name="fstype" value="nfs"/>
          </instance_attributes>
          <operations>
            <op id="ers-fs-monitor" name="monitor" interval="20s" timeout="40s"/>
          </operations>
        </primitive>
        <primitive id="ers" class="ocf" provider="heartbeat" type="SAPInstance" description="Copy of the lock table">
          <instance_attributes id="ers-params">
            <nvpair id="ers-params-InstanceName" name="InstanceName" value="ERP_ERS11_erpers"/>
            <nvpair id="ers-params-IS_ERS" name="IS_ERS" value="true"/>
          </instance_attributes>
          <meta_attributes id="ers-meta">
            <nvpair id="ers-meta-priority" name="priority" value="1000"/>
          </meta_attributes>
          <operations>
            <op id="ers-start" name="start" interval="0s" timeout="180s"/>
            <op id="ers-stop" name="stop" interval="0s" timeout="240s"/>
            <op id="ers-monitor" name="monitor" interval="11s" timeout="60s"/>
          </operations>
        </primitive>
      </group>
    </resources>
    <constraints>
      <rsc_colocation id="ers-apart-from-ascs" rsc="ers-group" with-rsc="ascs-group" score="-5000"/>
      <rsc_location id="ascs-follows-ers" rsc="ascs">
        <rule id="ascs-follows-ers-rule" score="2000">
          <expression id="ascs-follows-ers-test" attribute="runs_ers_ERP" operation="eq" value="1"/>
        </rule>
      </rsc_location>
      <rsc_order id="ascs-before-ers-stops" first="ascs" first-action="start" then="ers" then-action="stop" kind="Optional" symmetrical="false"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults">
        <nvpair id="defaults-resource-stickiness" name="resource-stickiness" value="1"/>
        <nvpair id="defaults-migration-threshold" name="migration-threshold" value="3"/>
      </meta_attributes>
    </rsc_defaults>
  </configuration>
  <status>
    <node_state id="1" uname="sap1" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="d779a8a8e0bd647dafb1a10c3893556b"/>
            <lrm_rsc_op id="fence_monitor_60000" operation_key="fence_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767225600" op-digest="3745b44e33fd2580058161dc2ed4c548"/>
          </lrm_resource>
          <lrm_resource id="ascs-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="ascs-ip_last_0" operation_key="ascs-ip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="38bf6aa451fb6318665bb6337418f5ba"/>
          </lrm_resource>
          <lrm_resource id="ascs-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="ascs-fs_last_0" operation_key="ascs-fs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="1fa7c2408c639cfe453a739952c39543"/>
          </lrm_resource>
          <lrm_resource id="ascs" class="ocf" provider="heartbeat" type="SAPInstance">
            <lrm_rsc_op id="ascs_last_0" operation_key="ascs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="cb96b63722cebf33c87bcaa500ada732"/>
          </lrm_resource>
          <lrm_resource id="ers-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="ers-ip_last_0" operation_key="ers-ip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="033692c1b9b8ecee1a33231eb01be619"/>
            <lrm_rsc_op id="ers-ip_monitor_10000" operation_key="ers-ip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" op-digest="981c1904a91263633762c714b4567a32"/>
          </lrm_resource>
          <lrm_resource id="ers-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="ers-fs_last_0" operation_key="ers-fs_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="08bd2acf8034db43b9c76e7dbc383cbe"/>
            <lrm_rsc_op id="ers-fs_monitor_20000" operation_key="ers-fs_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767225600" op-digest="57221de1739b778285ba6bcf3daf4783"/>
          </lrm_resource>
          <lrm_resource id="ers" class="ocf" provider="heartbeat" type="SAPInstance">
            <lrm_rsc_op id="ers_last_0" operation_key="ers_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="7bcbc6e6fffced0c59d1985fbd56ef89"/>
            <lrm_rsc_op id="ers_monitor_11000" operation_key="ers_monitor_11000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap1" call-id="3" rc-code="0" op-status="0" interval="11000" last-rc-change="1767225601" op-digest="6345a38f59ef64e6d70167565c4a5c4c"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-runs_ers_ERP" name="runs_ers_ERP" value="1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
    <node_state id="2" uname="sap2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="d779a8a8e0bd647dafb1a10c3893556b"/>
          </lrm_resource>
          <lrm_resource id="ascs-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="ascs-ip_last_0" operation_key="ascs-ip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="38bf6aa451fb6318665bb6337418f5ba"/>
            <lrm_rsc_op id="ascs-ip_monitor_10000" operation_key="ascs-ip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" op-digest="b9b3b742c04d8977ff1115a614a05b1d"/>
          </lrm_resource>
          <lrm_resource id="ascs-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="ascs-fs_last_0" operation_key="ascs-fs_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="1fa7c2408c639cfe453a739952c39543"/>
            <lrm_rsc_op id="ascs-fs_monitor_20000" operation_key="ascs-fs_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767225600" op-digest="615968efef7266a9ad05025f04ee00e8"/>
          </lrm_resource>
          <lrm_resource id="ascs" class="ocf" provider="heartbeat" type="SAPInstance">
            <lrm_rsc_op id="ascs_last_0" operation_key="ascs_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="cb96b63722cebf33c87bcaa500ada732"/>
            <lrm_rsc_op id="ascs_monitor_11000" operation_key="ascs_monitor_11000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="3" rc-code="0" op-status="0" interval="11000" last-rc-change="1767225601" op-digest="03d6f2018d56bafc209b776faec1401c"/>
          </lrm_resource>
          <lrm_resource id="ers-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="ers-ip_last_0" operation_key="ers-ip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="033692c1b9b8ecee1a33231eb01be619"/>
          </lrm_resource>
          <lrm_resource id="ers-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="ers-fs_last_0" operation_key="ers-fs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="08bd2acf8034db43b9c76e7dbc383cbe"/>
          </lrm_resource>
          <lrm_resource id="ers" class="ocf" provider="heartbeat" type="SAPInstance">
            <lrm_rsc_op id="ers_last_0" operation_key="ers_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="sap2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="7bcbc6e6fffced0c59d1985fbd56ef89"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
