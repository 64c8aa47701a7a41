<!-- DRBD under NFS. Two nodes mirror a disk; the one that is primary mounts it and exports it. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="drbd-nfs"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1"/>
      <node id="2" uname="node2"/>
    </nodes>
    <resources>
      <primitive id="fence-node1" class="stonith" type="fence_ipmilan">
        <instance_attributes id="fence-node1-params">
          <nvpair id="fence-node1-params-ip" name="ip" value="192.0.2.101"/>
          <nvpair id="fence-node1-params-username" name="username" value="fencer"/>
          <nvpair id="fence-node1-params-password" name="password" value="example-only"/>
          <nvpair id="fence-node1-params-pcmk_host_list" name="pcmk_host_list" value="node1"/>
          <nvpair id="fence-node1-params-pcmk_delay_base" name="pcmk_delay_base" value="10s"/>
        </instance_attributes>
        <operations>
          <op id="fence-node1-monitor" name="monitor" interval="60s" timeout="20s"/>
        </operations>
      </primitive>
      <primitive id="fence-node2" class="stonith" type="fence_ipmilan">
        <instance_attributes id="fence-node2-params">
          <nvpair id="fence-node2-params-ip" name="ip" value="192.0.2.102"/>
          <nvpair id="fence-node2-params-username" name="username" value="fencer"/>
          <nvpair id="fence-node2-params-password" name="password" value="example-only"/>
          <nvpair id="fence-node2-params-pcmk_host_list" name="pcmk_host_list" value="node2"/>
        </instance_attributes>
        <operations>
          <op id="fence-node2-monitor" name="monitor" interval="60s" timeout="20s"/>
        </operations>
      </primitive>
      <clone id="drbd-clone">
        <meta_attributes id="drbd-clone-meta">
          <nvpair id="drbd-clone-meta-promotable" name="promotable" value="true"/>
          <nvpair id="drbd-clone-meta-clone-max" name="clone-max" value="2"/>
          <nvpair id="drbd-clone-meta-notify" name="notify" value="true"/>
        </meta_attributes>
        <primitive id="drbd" class="ocf" provider="linbit" type="drbd">
          <instance_attributes id="drbd-params">
            <nvpair id="drbd-params-drbd_resource" name="drbd_resource" value="share"/>
          </instance_attributes>
          <operations>
            <op id="drbd-start" name="start" interval="0s" timeout="240s"/>
            <op id="drbd-stop" name="stop" interval="0s" timeout="100s"/>
            <op id="drbd-promote" name="promote" interval="0s" timeout="90s"/>
            <op id="drbd-demote" name="demote" interval="0s" timeout="90s"/>
            <op id="drbd-monitor-promoted" name="monitor" interval="29s" timeout="20s" role="Promoted"/>
            <op id="drbd-monitor-unpromoted" name="monitor" interval="31s" timeout="20s" role="Unpromoted"/>
          </operations>
        </primitive>
      </clone>
      <group id="nfs">
        <primitive id="nfs-fs" class="ocf" provider="heartbeat" type="Filesystem">
          <instance_attributes id="nfs-fs-params">
            <nvpair id="nfs-fs-params-device" name="device" value="/dev/drbd0"/>
            <nvpair id="nfs-fs-params-directory" name="directory" value="/srv/share"/>
            <nvpair id="nfs-fs-params-fstype" name="fstype" value="xfs"/>
          </instance_attributes>
          <operations>
            <op id="nfs-fs-start" name="start" interval="0s" timeout="60s"/>
            <op id="nfs-fs-stop" name="stop" interval="0s" timeout="60s"/>
            <op id="nfs-fs-monitor" name="monitor" interval="20s" timeout="40s"/>
          </operations>
        </primitive>
        <primitive id="nfs-server" class="ocf" provider="heartbeat" type="nfsserver">
          <instance_attributes id="nfs-server-params">
            <nvpair id="nfs-server-params-nfs_shared_infodir" name="nfs_shared_infodir" value="/srv/share/nfsinfo"/>
          </instance_attributes>
          <operations>
            <op id="nfs-server-monitor" name="monitor" interval="10s" timeout="20s"/>
          </operations>
        </primitive>
        <primitive id="nfs-export" class="ocf" provider="heartbeat" type="exportfs">
          <instance_attributes id="nfs-export-params">
            <nvpair id="nfs-export-params-clientspec" name="clientspec" value="192.0.2.0/24"/>
            <nvpair id="nfs-export-params-directory" name="directory" value="/srv/share/data"/>
            <nvpair id="nfs-export-params-fsid" name="fsid" value="1"/>
            <nvpair id="nfs-export-params-options" name="options" value="rw,sync"/>
          </instance_attributes>
          <operations>
            <op id="nfs-export-monitor" name="monitor" interval="10s" timeout="20s"/>
          </operations>
        </primitive>
        <primitive id="nfs-ip" class="ocf" provider="heartbeat" type="IPaddr2">
          <instance_attributes id="nfs-ip-params">
            <nvpair id="nfs-ip-params-ip" name="ip" value="192.0.2.20"/>
            <nvpair id="nfs-ip-params-cidr_netmask" name="cidr_netmask" value="24"/>
          </instance_attributes>
          <operations>
            <op id="nfs-ip-monitor" name="monitor" interval="10s" timeout="20s"/>
          </operations>
        </primitive>
      </group>
    </resources>
    <constraints>
      <rsc_location id="fence-node1-avoids-node1" rsc="fence-node1" node="node1" score="-INFINITY"/>
      <rsc_location id="fence-node2-avoids-node2" rsc="fence-node2" node="node2" score="-INFINITY"/>
      <rsc_colocation id="nfs-with-drbd" rsc="nfs" with-rsc="drbd-clone" with-rsc-role="Promoted" score="INFINITY"/>
      <rsc_order id="drbd-before-nfs" first="drbd-clone" first-action="promote" then="nfs" then-action="start" kind="Mandatory"/>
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
          <nvpair id="status-1-master-drbd" name="master-drbd" value="10000"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="fence-node1" class="stonith" type="fence_ipmilan">
            <lrm_rsc_op id="fence-node1_last_0" operation_key="fence-node1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="931cc9e0929e5aa659379a35ad9aced1"/>
          </lrm_resource>
          <lrm_resource id="fence-node2" class="stonith" type="fence_ipmilan">
            <lrm_rsc_op id="fence-node2_last_0" operation_key="fence-node2_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="f3d6891956c777f602f8512f4c5845f6"/>
            <lrm_rsc_op id="fence-node2_monitor_60000" operation_key="fence-node2_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="ef6a8f987dbbd04f8c98c9b57e6db500"/>
          </lrm_resource>
          <lrm_resource id="drbd" class="ocf" provider="linbit" type="drbd">
            <lrm_rsc_op id="drbd_last_0" operation_key="drbd_promote_0" operation="promote" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_post_notify_start_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_pre_notify_promote_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_post_notify_promote_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="6" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_monitor_29000" operation_key="drbd_monitor_29000" operation="monitor" crm_feature_set="3.20.1" transition-key="7:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:8;7:1:8:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="7" rc-code="8" op-status="0" interval="29000" last-rc-change="1767222000" op-digest="92765f675441a954745f821d4ff00faf"/>
          </lrm_resource>
          <lrm_resource id="nfs-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="nfs-fs_last_0" operation_key="nfs-fs_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="4deea653a606f012e3733e9f9ce059a2"/>
            <lrm_rsc_op id="nfs-fs_monitor_20000" operation_key="nfs-fs_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767222000" op-digest="6dc89da61a66a83b03688a47552a254f"/>
          </lrm_resource>
          <lrm_resource id="nfs-server" class="ocf" provider="heartbeat" type="nfsserver">
            <lrm_rsc_op id="nfs-server_last_0" operation_key="nfs-server_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="580db9518202f065f1ff98a8d0557bf7"/>
            <lrm_rsc_op id="nfs-server_monitor_10000" operation_key="nfs-server_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767222000" op-digest="950f4abcfc2c12e7520714beecd7d9d3"/>
          </lrm_resource>
          <lrm_resource id="nfs-export" class="ocf" provider="heartbeat" type="exportfs">
            <lrm_rsc_op id="nfs-export_last_0" operation_key="nfs-export_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="7ecad538b16542b8aec8e24b18acc700"/>
            <lrm_rsc_op id="nfs-export_monitor_10000" operation_key="nfs-export_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767222000" op-digest="4a89fec6fd06211e4dcc931c633601bf"/>
          </lrm_resource>
          <lrm_resource id="nfs-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="nfs-ip_last_0" operation_key="nfs-ip_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="3e5e66a375b99c095eda9daf08cf0c5d"/>
            <lrm_rsc_op id="nfs-ip_monitor_10000" operation_key="nfs-ip_monitor_10000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="10000" last-rc-change="1767222000" op-digest="4c32cb7672abf2d6b4de14e6a7440931"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-master-drbd" name="master-drbd" value="10000"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="fence-node1" class="stonith" type="fence_ipmilan">
            <lrm_rsc_op id="fence-node1_last_0" operation_key="fence-node1_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="931cc9e0929e5aa659379a35ad9aced1"/>
            <lrm_rsc_op id="fence-node1_monitor_60000" operation_key="fence-node1_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="e463c0a07c2994646c72b4e78f963b90"/>
          </lrm_resource>
          <lrm_resource id="fence-node2" class="stonith" type="fence_ipmilan">
            <lrm_rsc_op id="fence-node2_last_0" operation_key="fence-node2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="f3d6891956c777f602f8512f4c5845f6"/>
          </lrm_resource>
          <lrm_resource id="drbd" class="ocf" provider="linbit" type="drbd">
            <lrm_rsc_op id="drbd_last_0" operation_key="drbd_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_post_notify_start_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_pre_notify_promote_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;4:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_post_notify_promote_0" operation_key="drbd_notify_0" operation="notify" crm_feature_set="3.20.1" transition-key="5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;5:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9327b1a78ddfacb9733caefb4dfa716f"/>
            <lrm_rsc_op id="drbd_monitor_31000" operation_key="drbd_monitor_31000" operation="monitor" crm_feature_set="3.20.1" transition-key="6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;6:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="6" rc-code="0" op-status="0" interval="31000" last-rc-change="1767222000" op-digest="92765f675441a954745f821d4ff00faf"/>
          </lrm_resource>
          <lrm_resource id="nfs-fs" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="nfs-fs_last_0" operation_key="nfs-fs_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="4deea653a606f012e3733e9f9ce059a2"/>
          </lrm_resource>
          <lrm_resource id="nfs-server" class="ocf" provider="heartbeat" type="nfsserver">
            <lrm_rsc_op id="nfs-server_last_0" operation_key="nfs-server_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="580db9518202f065f1ff98a8d0557bf7"/>
          </lrm_resource>
          <lrm_resource id="nfs-export" class="ocf" provider="heartbeat" type="exportfs">
            <lrm_rsc_op id="nfs-export_last_0" operation_key="nfs-export_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="7ecad538b16542b8aec8e24b18acc700"/>
          </lrm_resource>
          <lrm_resource id="nfs-ip" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="nfs-ip_last_0" operation_key="nfs-ip_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="3e5e66a375b99c095eda9daf08cf0c5d"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
