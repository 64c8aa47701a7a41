<!-- Virtual machines with utilization. Six guests migrate live between three hosts, placed by processors and memory. -->
<cib crm_feature_set="3.20.1" validate-with="pacemaker-4.0" admin_epoch="0" epoch="12" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-cluster-name" name="cluster-name" value="virtual-machines"/>
        <nvpair id="cib-bootstrap-options-cluster-infrastructure" name="cluster-infrastructure" value="corosync"/>
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
        <nvpair id="cib-bootstrap-options-placement-strategy" name="placement-strategy" value="balanced"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <utilization id="node1-capacity">
          <nvpair id="node1-capacity-cpu" name="cpu" value="24"/>
          <nvpair id="node1-capacity-memory" name="memory" value="65536"/>
        </utilization>
      </node>
      <node id="2" uname="node2">
        <utilization id="node2-capacity">
          <nvpair id="node2-capacity-cpu" name="cpu" value="24"/>
          <nvpair id="node2-capacity-memory" name="memory" value="65536"/>
        </utilization>
      </node>
      <node id="3" uname="node3">
        <utilization id="node3-capacity">
          <nvpair id="node3-capacity-cpu" name="cpu" value="24"/>
          <nvpair id="node3-capacity-memory" name="memory" value="65536"/>
        </utilization>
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
      <clone id="images-clone">
        <meta_attributes id="images-clone-meta">
          <nvpair id="images-clone-meta-interleave" name="interleave" value="true"/>
        </meta_attributes>
        <primitive id="images" class="ocf" provider="heartbeat" type="Filesystem">
          <instance_attributes id="images-params">
            <nvpair id="images-params-device" name="device" value="192.0.2.20:/images"/>
            <nvpair id="images-params-directory" name="directory" value="/var/lib/libvirt/images"/>
            <nvpair id="images-params-fstype" name="fstype" value="nfs"/>
          </instance_attributes>
          <operations>
            <op id="images-monitor" name="monitor" interval="20s" timeout="40s"/>
          </operations>
        </primitive>
      </clone>
      <primitive id="vm-db" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-db-params">
          <nvpair id="vm-db-params-config" name="config" value="/etc/libvirt/qemu/vm-db.xml"/>
          <nvpair id="vm-db-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-db-meta">
          <nvpair id="vm-db-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-db-meta-priority" name="priority" value="100"/>
        </meta_attributes>
        <utilization id="vm-db-needs">
          <nvpair id="vm-db-needs-cpu" name="cpu" value="8"/>
          <nvpair id="vm-db-needs-memory" name="memory" value="32768"/>
        </utilization>
        <operations>
          <op id="vm-db-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-db-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-db-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-db-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
      <primitive id="vm-mail" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-mail-params">
          <nvpair id="vm-mail-params-config" name="config" value="/etc/libvirt/qemu/vm-mail.xml"/>
          <nvpair id="vm-mail-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-mail-meta">
          <nvpair id="vm-mail-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-mail-meta-priority" name="priority" value="50"/>
        </meta_attributes>
        <utilization id="vm-mail-needs">
          <nvpair id="vm-mail-needs-cpu" name="cpu" value="4"/>
          <nvpair id="vm-mail-needs-memory" name="memory" value="16384"/>
        </utilization>
        <operations>
          <op id="vm-mail-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-mail-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-mail-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-mail-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
      <primitive id="vm-web1" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-web1-params">
          <nvpair id="vm-web1-params-config" name="config" value="/etc/libvirt/qemu/vm-web1.xml"/>
          <nvpair id="vm-web1-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-web1-meta">
          <nvpair id="vm-web1-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-web1-meta-priority" name="priority" value="20"/>
        </meta_attributes>
        <utilization id="vm-web1-needs">
          <nvpair id="vm-web1-needs-cpu" name="cpu" value="4"/>
          <nvpair id="vm-web1-needs-memory" name="memory" value="8192"/>
        </utilization>
        <operations>
          <op id="vm-web1-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-web1-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-web1-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-web1-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
      <primitive id="vm-web2" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-web2-params">
          <nvpair id="vm-web2-params-config" name="config" value="/etc/libvirt/qemu/vm-web2.xml"/>
          <nvpair id="vm-web2-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-web2-meta">
          <nvpair id="vm-web2-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-web2-meta-priority" name="priority" value="20"/>
        </meta_attributes>
        <utilization id="vm-web2-needs">
          <nvpair id="vm-web2-needs-cpu" name="cpu" value="4"/>
          <nvpair id="vm-web2-needs-memory" name="memory" value="8192"/>
        </utilization>
        <operations>
          <op id="vm-web2-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-web2-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-web2-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-web2-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
      <primitive id="vm-wiki" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-wiki-params">
          <nvpair id="vm-wiki-params-config" name="config" value="/etc/libvirt/qemu/vm-wiki.xml"/>
          <nvpair id="vm-wiki-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-wiki-meta">
          <nvpair id="vm-wiki-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-wiki-meta-priority" name="priority" value="10"/>
        </meta_attributes>
        <utilization id="vm-wiki-needs">
          <nvpair id="vm-wiki-needs-cpu" name="cpu" value="2"/>
          <nvpair id="vm-wiki-needs-memory" name="memory" value="4096"/>
        </utilization>
        <operations>
          <op id="vm-wiki-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-wiki-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-wiki-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-wiki-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
      <primitive id="vm-build" class="ocf" provider="heartbeat" type="VirtualDomain">
        <instance_attributes id="vm-build-params">
          <nvpair id="vm-build-params-config" name="config" value="/etc/libvirt/qemu/vm-build.xml"/>
          <nvpair id="vm-build-params-migration_transport" name="migration_transport" value="ssh"/>
        </instance_attributes>
        <meta_attributes id="vm-build-meta">
          <nvpair id="vm-build-meta-allow-migrate" name="allow-migrate" value="true"/>
          <nvpair id="vm-build-meta-priority" name="priority" value="0"/>
        </meta_attributes>
        <utilization id="vm-build-needs">
          <nvpair id="vm-build-needs-cpu" name="cpu" value="12"/>
          <nvpair id="vm-build-needs-memory" name="memory" value="32768"/>
        </utilization>
        <operations>
          <op id="vm-build-start" name="start" interval="0s" timeout="90s"/>
          <op id="vm-build-stop" name="stop" interval="0s" timeout="180s"/>
          <op id="vm-build-migrate_to" name="migrate_to" interval="0s" timeout="300s"/>
          <op id="vm-build-monitor" name="monitor" interval="30s" timeout="30s"/>
        </operations>
      </primitive>
    </resources>
    <constraints>
      <rsc_colocation id="vm-db-with-images" rsc="vm-db" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-db" first="images-clone" then="vm-db"/>
      <rsc_colocation id="vm-mail-with-images" rsc="vm-mail" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-mail" first="images-clone" then="vm-mail"/>
      <rsc_colocation id="vm-web1-with-images" rsc="vm-web1" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-web1" first="images-clone" then="vm-web1"/>
      <rsc_colocation id="vm-web2-with-images" rsc="vm-web2" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-web2" first="images-clone" then="vm-web2"/>
      <rsc_colocation id="vm-wiki-with-images" rsc="vm-wiki" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-wiki" first="images-clone" then="vm-wiki"/>
      <rsc_colocation id="vm-build-with-images" rsc="vm-build" with-rsc="images-clone" score="INFINITY"/>
      <rsc_order id="images-before-vm-build" first="images-clone" then="vm-build"/>
      <rsc_colocation id="web-servers-apart" rsc="vm-web2" with-rsc="vm-web1" score="-1000"/>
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
          <lrm_resource id="vm-db" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-db_last_0" operation_key="vm-db_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="7d4dc1dc5c1fe48f6921ebaf4f4d947e"/>
            <lrm_rsc_op id="vm-db_monitor_30000" operation_key="vm-db_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="d0be0de6230facb7f9312117e6fbfc22"/>
          </lrm_resource>
          <lrm_resource id="vm-mail" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-mail_last_0" operation_key="vm-mail_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="fc2711e3f4539c51ca23e0580f8e4c42"/>
          </lrm_resource>
          <lrm_resource id="vm-web1" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web1_last_0" operation_key="vm-web1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="35faba3d7a78513b843a7331c6710cd2"/>
          </lrm_resource>
          <lrm_resource id="vm-web2" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web2_last_0" operation_key="vm-web2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9c9da8f13214d9912d936a8b46703435"/>
          </lrm_resource>
          <lrm_resource id="vm-wiki" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-wiki_last_0" operation_key="vm-wiki_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="662dddb9d06c6970fd4e4af0660e10c8"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="images" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="images_last_0" operation_key="images_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="8e09078880107840ebb18af599f9e9a8"/>
            <lrm_rsc_op id="images_monitor_20000" operation_key="images_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767222000" op-digest="d2a233319100b62b7a1b3b7178c45167"/>
          </lrm_resource>
          <lrm_resource id="vm-build" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-build_last_0" operation_key="vm-build_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node1" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="efef03fd61ffb01dda738e1b5ccbc835"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="vm-db" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-db_last_0" operation_key="vm-db_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="7d4dc1dc5c1fe48f6921ebaf4f4d947e"/>
          </lrm_resource>
          <lrm_resource id="vm-mail" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-mail_last_0" operation_key="vm-mail_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="fc2711e3f4539c51ca23e0580f8e4c42"/>
            <lrm_rsc_op id="vm-mail_monitor_30000" operation_key="vm-mail_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="db0da0fdf3ab2c93bd7136ca784d3b34"/>
          </lrm_resource>
          <lrm_resource id="vm-web1" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web1_last_0" operation_key="vm-web1_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="35faba3d7a78513b843a7331c6710cd2"/>
          </lrm_resource>
          <lrm_resource id="vm-web2" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web2_last_0" operation_key="vm-web2_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9c9da8f13214d9912d936a8b46703435"/>
            <lrm_rsc_op id="vm-web2_monitor_30000" operation_key="vm-web2_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="99b77e9f96664786d6b37c6d4e3bd79a"/>
          </lrm_resource>
          <lrm_resource id="vm-wiki" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-wiki_last_0" operation_key="vm-wiki_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="662dddb9d06c6970fd4e4af0660e10c8"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
          </lrm_resource>
          <lrm_resource id="images" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="images_last_0" operation_key="images_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="8e09078880107840ebb18af599f9e9a8"/>
            <lrm_rsc_op id="images_monitor_20000" operation_key="images_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767222000" op-digest="d2a233319100b62b7a1b3b7178c45167"/>
          </lrm_resource>
          <lrm_resource id="vm-build" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-build_last_0" operation_key="vm-build_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node2" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="efef03fd61ffb01dda738e1b5ccbc835"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="3" uname="node3" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="vm-db" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-db_last_0" operation_key="vm-db_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="7d4dc1dc5c1fe48f6921ebaf4f4d947e"/>
          </lrm_resource>
          <lrm_resource id="vm-mail" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-mail_last_0" operation_key="vm-mail_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="fc2711e3f4539c51ca23e0580f8e4c42"/>
          </lrm_resource>
          <lrm_resource id="vm-web1" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web1_last_0" operation_key="vm-web1_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="35faba3d7a78513b843a7331c6710cd2"/>
            <lrm_rsc_op id="vm-web1_monitor_30000" operation_key="vm-web1_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="d874a1a53ff187e1211255787053afa8"/>
          </lrm_resource>
          <lrm_resource id="vm-web2" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-web2_last_0" operation_key="vm-web2_monitor_0" operation="monitor" crm_feature_set="3.20.1" transition-key="1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:7;1:1:7:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="1" rc-code="7" op-status="0" interval="0" last-rc-change="1767222000" op-digest="9c9da8f13214d9912d936a8b46703435"/>
          </lrm_resource>
          <lrm_resource id="vm-wiki" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-wiki_last_0" operation_key="vm-wiki_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="662dddb9d06c6970fd4e4af0660e10c8"/>
            <lrm_rsc_op id="vm-wiki_monitor_30000" operation_key="vm-wiki_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="230f9898695bc41872036e4a39704a78"/>
          </lrm_resource>
          <lrm_resource id="fence" class="stonith" type="fence_apc_snmp">
            <lrm_rsc_op id="fence_last_0" operation_key="fence_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="1c69f4ae3164cbd1033072138ccb6891"/>
            <lrm_rsc_op id="fence_monitor_60000" operation_key="fence_monitor_60000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="60000" last-rc-change="1767222000" op-digest="11a09df8c503b2ad3489286be03ba0ec"/>
          </lrm_resource>
          <lrm_resource id="images" class="ocf" provider="heartbeat" type="Filesystem">
            <lrm_rsc_op id="images_last_0" operation_key="images_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="8e09078880107840ebb18af599f9e9a8"/>
            <lrm_rsc_op id="images_monitor_20000" operation_key="images_monitor_20000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="20000" last-rc-change="1767222000" op-digest="d2a233319100b62b7a1b3b7178c45167"/>
          </lrm_resource>
          <lrm_resource id="vm-build" class="ocf" provider="heartbeat" type="VirtualDomain">
            <lrm_rsc_op id="vm-build_last_0" operation_key="vm-build_start_0" operation="start" crm_feature_set="3.20.1" transition-key="2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;2:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1767222000" op-digest="efef03fd61ffb01dda738e1b5ccbc835"/>
            <lrm_rsc_op id="vm-build_monitor_30000" operation_key="vm-build_monitor_30000" operation="monitor" crm_feature_set="3.20.1" transition-key="3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" transition-magic="0:0;3:1:0:0b7e4c52-91d3-4a6f-8c20-5e1f7a9d3b64" on_node="node3" call-id="3" rc-code="0" op-status="0" interval="30000" last-rc-change="1767222000" op-digest="9024a3f9fe49b00e7e003ceb3f936c9e"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
