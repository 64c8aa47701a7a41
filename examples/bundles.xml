<!-- Promotable bundles. Redis runs in three containers, one of them the primary, behind containerised proxies and a floating IP. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="bundles"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
      <node id="3" uname="node3"/>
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
      <bundle id="redis-bundle">
        <meta_attributes id="redis-bundle-meta">
          <nvpair id="redis-bundle-meta-container-attribute-target" name="container-attribute-target" value="host"/>
          <nvpair id="redis-bundle-meta-notify" name="notify" value="true"/>
          <nvpair id="redis-bundle-meta-interleave" name="interleave" value="true"/>
        </meta_attributes>
        <podman image="localhost/redis:7" replicas="3" promoted-max="1" network="host"/>
        <network control-port="3124"/>
        <storage>
          <storage-mapping id="redis-data" source-dir="/var/lib/redis" target-dir="/var/lib/redis" options="rw"/>
        </storage>
        <primitive id="redis" class="ocf" provider="heartbeat" type="redis">
          <instance_attributes id="redis-params">
            <nvpair id="redis-params-wait_last_known_master" name="wait_last_known_master" value="true"/>
          </instance_attributes>
          <operations>
            <op id="redis-start" name="start" interval="0s" timeout="200s"/>
            <op id="redis-stop" name="stop" interval="0s" timeout="200s"/>
            <op id="redis-monitor-promoted" name="monitor" interval="20s" timeout="60s" role="Promoted"/>
            <op id="redis-monitor-unpromoted" name="monitor" interval="45s" timeout="60s" role="Unpromoted"/>
          </operations>
        </primitive>
      </bundle>
      <bundle id="proxy-bundle">
        <podman image="localhost/haproxy:2" replicas="3" network="host" run-command="/usr/sbin/haproxy -f /etc/haproxy/haproxy.cfg"/>
      </bundle>
      <primitive id="vip" class="ocf" provider="heartbeat" type="IPaddr2" description="Address of the proxy">
        <instance_attributes id="vip-params">
          <nvpair id="vip-params-ip" name="ip" value="192.0.2.30"/>
          <nvpair id="vip-params-cidr_netmask" name="cidr_netmask" value="24"/>
        </instance_attributes>
        <operations>
          <op id="vip-monitor" name="monitor" interval="10s" timeout="20s"/>
        </operations>
      </primitive>
    </resources>
    <constraints>
      <rsc_colocation id="vip-with-proxy" rsc="vip" with-rsc="proxy-bundle" score="INFINITY"/>
      <rsc_order id="redis-before-proxy" first="redis-bundle" first-action="promote" then="proxy-bundle" then-action="start" kind="Optional"/>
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
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-master-redis" name="master-redis" value="100"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
            <lrm_rsc_op id="fence_monitor_60000" operation_key="fence_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="11a09df8c503b2ad3489286be03ba0ec"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-0_last_0" operation_key="redis-bundle-podman-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="c76f398a2610a93f024e786b84666e8f"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-1_last_0" operation_key="redis-bundle-podman-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6c9d54d827cc8d08a42d12855fea3634"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-2_last_0" operation_key="redis-bundle-podman-2_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ccbd7b218d0e779bf7481b84b5200262"/>
            <lrm_rsc_op id="redis-bundle-podman-2_monitor_60000" operation_key="redis-bundle-podman-2_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="33f71e8b6f22a0b49c4efa950f2bfe43"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-0_last_0" operation_key="proxy-bundle-podman-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-1_last_0" operation_key="proxy-bundle-podman-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-2_last_0" operation_key="proxy-bundle-podman-2_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
            <lrm_rsc_op id="proxy-bundle-podman-2_monitor_60000" operation_key="proxy-bundle-podman-2_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="706436daf4726e1beb41a96edb3a9bee"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ee5ef065297913eac1e5bb7c9db17c60"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-0" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-0_last_0" operation_key="redis-bundle-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6800ad352d91fe4d68ec626539b312b1"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-1" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-1_last_0" operation_key="redis-bundle-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="d86bf98b62c803c63b5d76e6fcf09326"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-2" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-2_last_0" operation_key="redis-bundle-2_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="3712213a97bd84942af7ec1992bfd50b"/>
            <lrm_rsc_op id="redis-bundle-2_monitor_30000" operation_key="redis-bundle-2_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="5dae297df555569c0407bf51fbde5938"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-master-redis" name="master-redis" value="10"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-0_last_0" operation_key="redis-bundle-podman-0_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="c76f398a2610a93f024e786b84666e8f"/>
            <lrm_rsc_op id="redis-bundle-podman-0_monitor_60000" operation_key="redis-bundle-podman-0_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="9b4fa55dd7473ac0d250dd31de75b106"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-1_last_0" operation_key="redis-bundle-podman-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6c9d54d827cc8d08a42d12855fea3634"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-2_last_0" operation_key="redis-bundle-podman-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ccbd7b218d0e779bf7481b84b5200262"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-0_last_0" operation_key="proxy-bundle-podman-0_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
            <lrm_rsc_op id="proxy-bundle-podman-0_monitor_60000" operation_key="proxy-bundle-podman-0_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="706436daf4726e1beb41a96edb3a9bee"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-1_last_0" operation_key="proxy-bundle-podman-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-2_last_0" operation_key="proxy-bundle-podman-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ee5ef065297913eac1e5bb7c9db17c60"/>
            <lrm_rsc_op id="vip_monitor_10000" operation_key="vip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767222000" op-digest="ccda18e3d12159b8ff227b0d04465b8d"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-0" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-0_last_0" operation_key="redis-bundle-0_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6800ad352d91fe4d68ec626539b312b1"/>
            <lrm_rsc_op id="redis-bundle-0_monitor_30000" operation_key="redis-bundle-0_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="1a37c58de47263309d6d2fb07bf4d1a3"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-1" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-1_last_0" operation_key="redis-bundle-1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="d86bf98b62c803c63b5d76e6fcf09326"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-2" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-2_last_0" operation_key="redis-bundle-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="3712213a97bd84942af7ec1992bfd50b"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="3" uname="node3" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="3">
        <instance_attributes id="status-3">
          <nvpair id="status-3-master-redis" name="master-redis" value="10"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-0_last_0" operation_key="redis-bundle-podman-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="c76f398a2610a93f024e786b84666e8f"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-1_last_0" operation_key="redis-bundle-podman-1_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6c9d54d827cc8d08a42d12855fea3634"/>
            <lrm_rsc_op id="redis-bundle-podman-1_monitor_60000" operation_key="redis-bundle-podman-1_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="e79732d4b4ebae44d09f75059dab8004"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="redis-bundle-podman-2_last_0" operation_key="redis-bundle-podman-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ccbd7b218d0e779bf7481b84b5200262"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-0" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-0_last_0" operation_key="proxy-bundle-podman-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-1" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-1_last_0" operation_key="proxy-bundle-podman-1_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
            <lrm_rsc_op id="proxy-bundle-podman-1_monitor_60000" operation_key="proxy-bundle-podman-1_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="706436daf4726e1beb41a96edb3a9bee"/>
          </lrm_resource>
          <lrm_resource id="proxy-bundle-podman-2" class="ocf" provider="heartbeat" type="podman">
            <lrm_rsc_op id="proxy-bundle-podman-2_last_0" operation_key="proxy-bundle-podman-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="5c9c8d5ab84df0c6eaf95550f4922765"/>
          </lrm_resource>
          <lrm_resource id="vip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="vip_last_0" operation_key="vip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="ee5ef065297913eac1e5bb7c9db17c60"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-0" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-0_last_0" operation_key="redis-bundle-0_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="6800ad352d91fe4d68ec626539b312b1"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-1" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-1_last_0" operation_key="redis-bundle-1_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="d86bf98b62c803c63b5d76e6fcf09326"/>
            <lrm_rsc_op id="redis-bundle-1_monitor_30000" operation_key="redis-bundle-1_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="939e3e45e93420a82dd3ee9464b28af7"/>
          </lrm_resource>
          <lrm_resource id="redis-bundle-2" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="redis-bundle-2_last_0" operation_key="redis-bundle-2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="3712213a97bd84942af7ec1992bfd50b"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="redis-bundle-0" uname="redis-bundle-0">
      <lrm id="redis-bundle-0">
        <lrm_resources>
          <lrm_resource id="redis" class="ocf" provider="heartbeat" type="redis">
            <lrm_rsc_op id="redis_last_0" operation_key="redis_start_0" operation="start" crm_feature_set="3.20.1" transition-key="1:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;1:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-0" call-id="1" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_start_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-0" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_pre_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-0" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-0" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_monitor_45000" operation_key="redis_monitor_45000" operation="monitor" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-0" call-id="5" rc-code="0" op-status="0" interval="45000" last-rc-change="1767222000" op-digest="992feffd37882eb5ce9bfc847b2fa75e"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="redis-bundle-1" uname="redis-bundle-1">
      <lrm id="redis-bundle-1">
        <lrm_resources>
          <lrm_resource id="redis" class="ocf" provider="heartbeat" type="redis">
            <lrm_rsc_op id="redis_last_0" operation_key="redis_start_0" operation="start" crm_feature_set="3.20.1" transition-key="1:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;1:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-1" call-id="1" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_start_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_pre_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-1" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-1" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_monitor_45000" operation_key="redis_monitor_45000" operation="monitor" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-1" call-id="5" rc-code="0" op-status="0" interval="45000" last-rc-change="1767222000" op-digest="992feffd37882eb5ce9bfc847b2fa75e"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="redis-bundle-2" uname="redis-bundle-2">
      <lrm id="redis-bundle-2">
        <lrm_resources>
          <lrm_resource id="redis" class="ocf" provider="heartbeat" type="redis">
            <lrm_rsc_op id="redis_last_0" operation_key="redis_promote_0" operation="promote" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-2" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_start_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_pre_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-2" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_post_notify_promote_0" operation_key="redis_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-2" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="a5b2a4f5c557278af14d6cbffc5a229d"/>
            <lrm_rsc_op id="redis_monitor_20000" operation_key="redis_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="6:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:8;6:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="redis-bundle-2" call-id="6" rc-code="8" op-status="0" interval="20000" last-rc-change="1767222000" op-digest="992feffd37882eb5ce9bfc847b2fa75e"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
