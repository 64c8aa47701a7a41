<!-- SAP HANA with system replication. A primary and a secondary, whose agent steers the takeover. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="erp-hana"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
      </cluster_property_set>
      <cluster_property_set id="SAPHanaSR">
        <nvpair id="SAPHanaSR-hana_erp_site_srHook_east" name="hana_erp_site_srHook_east" value="PRIM"/>
        <nvpair id="SAPHanaSR-hana_erp_site_srHook_west" name="hana_erp_site_srHook_west" value="SOK"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="hana1">
        <instance_attributes id="nodes-1">
          <nvpair id="nodes-1-hana_erp_site" name="hana_erp_site" value="east"/>
          <nvpair id="nodes-1-lpa_erp_lpt" name="lpa_erp_lpt" value="1767225600"/>
        </instance_attributes>
      </node>
      <node id="2" uname="hana2">
        <instance_attributes id="nodes-2">
          <nvpair id="nodes-2-hana_erp_site" name="hana_erp_site" value="west"/>
          <nvpair id="nodes-2-lpa_erp_lpt" name="lpa_erp_lpt" value="30"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_apc_snmp" description="Switched power strip">
        <instance_attributes id="fence-params">
          <nvpair id="fence-params-ip" name="ip" value="192.0.2.5"/>
          <nvpair id="fence-params-username" name="username" value="fencer"/>
          <nvpair id="fence-params-password" name="password" value="example-only"/>
          <nvpair id="fence-params-pcmk_host_map" name="pcmk_host_map" value="hana1:1;hana2:2"/>
          <nvpair id="fence-params-pcmk_delay_max" name="pcmk_delay_max" value="15s"/>
        </instance_attributes>
        <operations>
          <op id="fence-monitor" name="monitor" interval="60s" timeout="20s"/>
        </operations>
      </primitive>
      <clone id="topology-clone">
        <meta_attributes id="topology-clone-meta">
          <nvpair id="topology-clone-meta-interleave" name="interleave" value="true"/>
        </meta_attributes>
        <primitive id="topology" class="ocf" provider="suse" type="SAPHanaTopology" description="Reports the sites">
          <instance_attributes id="topology-params">
            <nvpair id="topology-params-SID" name="SID" value="ERP"/>
            <nvpair id="topology-params-InstanceNumber" name="InstanceNumber" value="02"/>
          </instance_attributes>
          <operations>
            <op id="topology-start" name="start" interval="0s" timeout="600s"/>
            <op id="topology-stop" name="stop" interval="0s" timeout="300s"/>
            <op id="topology-monitor" name="monitor" interval="10s" timeout="600s"/>
          </operations>
        </primitive>
      </clone>
      <clone id="hana-clone">
        <meta_attributes id="hana-clone-meta">
          <nvpair id="hana-clone-meta-promotable" name="promotable" value="true"/>
          <nvpair id="hana-clone-meta-clone-max" name="clone-max" value="2"/>
          <nvpair id="hana-clone-meta-interleave" name="interleave" value="true"/>
        </meta_attributes>
        <primitive id="hana" class="ocf" provider="suse" type="SAPHana" description="HANA with system replication">
          <instance_attributes id="hana-params">
            <nvpair id="hana-params-SID" name="SID" value="ERP"/>
            <nvpair id="hana-params-InstanceNumber" name="InstanceNumber" value="02"/>
            <nvpair id="hana-params-PREFER_SITE_TAKEOVER" name="PREFER_SITE_TAKEOVER" value="true"/>
            <nvpair id="hana-params-AUTOMATED_REGISTER" name="AUTOMATED_REGISTER" value="false"/>
          </instance_attributes>
          <operations>
            <op id="hana-start" name="start" interval="0s" timeout="3600s"/>
            <op id="hana-stop" name="stop" interval="0s" timeout="3600s"/>
            <op id="hana-promote" name="promote" interval="0s" timeout="900s"/>
            <op id="hana-demote" name="demote" interval="0s" timeout="320s"/>
            <op id="hana-monitor-promoted" name="monitor" interval="60s" timeout="700s" role="Promoted"/>
            <op id="hana-monitor-unpromoted" name="monitor" interval="61s" timeout="700s" role="Unpromoted"/>
          </operations>
        </primitive>
      </clone>
      <primitive id="vip" class="ocf" provider="heartbeat" type="IPaddr2" description="Address of the primary">
        <instance_attributes id="vip-params">
          <nvpair id="vip-params-ip" name="ip" value="192.0.2.21"/>
          <nvpair id="vip-params-cidr_netmask" name="cidr_netmask" value="24"/>
        </instance_attributes>
        <operations>
          <op id="vip-monitor" name="monitor" interval="10s" timeout="20s"/>
        </operations>
      </primitive>
    </resources>
    <constraints>
      <rsc_colocation id="vip-with-hana" rsc="vip" with-rsc="hana-clone" with-rsc-role="Promoted" score="2000"/>
      <rsc_order id="topology-before-hana" first="topology-clone" then="hana-clone" kind="Optional"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults">
        <nvpair id="defaults-resource-stickiness" name="resource-stickiness" value="1000"/>
        <nvpair id="defaults-migration-threshold" name="migration-threshold" value="5000"/>
      </meta_attributes>
    </rsc_defaults>
  </configuration>
  <status>
    <node_state id="1" uname="hana1" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="d1db41c993aad0bf97cc28823bf1eebf"/>
            <lrm_rsc_op id="fence_monitor_60000" operation_key="fence_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767225600" op-digest="323b6b3152f30ce74afe4bba4e4d583f"/>
          </lrm_resource>
          <lrm_resource id="topology" class="ocf" provider="suse" type="SAPHanaTopology">
            <lrm_rsc_op id="topology_last_0" operation_key="topology_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="8b1f8921dfa7761fc578746748893a22"/>
            <lrm_rsc_op id="topology_monitor_10000" operation_key="topology_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" op-digest="44050e2ddaa145957dc7e61109dcbd31"/>
          </lrm_resource>
          <lrm_resource id="hana" class="ocf" provider="suse" type="SAPHana">
            <lrm_rsc_op id="hana_last_0" operation_key="hana_promote_0" operation="promote" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767225601" op-digest="b9fec17cac3f9f72f9e1e76639e810f9"/>
            <lrm_rsc_op id="hana_monitor_60000" operation_key="hana_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="4:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:8;4:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="4" rc-code="8" op-status="0" interval="60000" last-rc-change="1767225602" op-digest="a4528624ebc1edbd3d0be1f98d5ed634"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225602" op-digest="5a779cfbe7225ffa878d056294737776"/>
            <lrm_rsc_op id="vip_monitor_10000" operation_key="vip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225602" op-digest="cb2db57ae7da74dbd1046d2005779c97"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-hana_erp_sync_state" name="hana_erp_sync_state" value="PRIM"/>
          <nvpair id="status-1-hana_erp_roles" name="hana_erp_roles" value="4:P:master1:master:worker:master"/>
          <nvpair id="status-1-master-hana" name="master-hana" value="150"/>
          <nvpair id="status-1-hana_erp_clone_state" name="hana_erp_clone_state" value="PROMOTED"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
    <node_state id="2" uname="hana2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767225600" op-digest="d1db41c993aad0bf97cc28823bf1eebf"/>
          </lrm_resource>
          <lrm_resource id="topology" class="ocf" provider="suse" type="SAPHanaTopology">
            <lrm_rsc_op id="topology_last_0" operation_key="topology_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="8b1f8921dfa7761fc578746748893a22"/>
            <lrm_rsc_op id="topology_monitor_10000" operation_key="topology_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767225600" op-digest="44050e2ddaa145957dc7e61109dcbd31"/>
          </lrm_resource>
          <lrm_resource id="hana" class="ocf" provider="suse" type="SAPHana">
            <lrm_rsc_op id="hana_last_0" operation_key="hana_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767225600" op-digest="b9fec17cac3f9f72f9e1e76639e810f9"/>
            <lrm_rsc_op id="hana_monitor_61000" operation_key="hana_monitor_61000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="3" rc-code="0" op-status="0" interval="61000" last-rc-change="1767225601" op-digest="a4528624ebc1edbd3d0be1f98d5ed634"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_stop_0" operation="stop" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="hana2" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767225601" op-digest="5a779cfbe7225ffa878d056294737776"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-hana_erp_clone_state" name="hana_erp_clone_state" value="DEMOTED"/>
          <nvpair id="status-2-hana_erp_roles" name="hana_erp_roles" value="4:S:master1:master:worker:master"/>
          <nvpair id="status-2-hana_erp_sync_state" name="hana_erp_sync_state" value="SOK"/>
          <nvpair id="status-2-master-hana" name="master-hana" value="100"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
  </status>
</cib>
