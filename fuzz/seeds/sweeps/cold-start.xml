<cib admin_epoch="0" epoch="1" num_updates="0" validate-with="pacemaker-3.10">
  <configuration>
    <crm_config>
      <cluster_property_set id="options">
        <nvpair id="options-quorum" name="no-quorum-policy" value="stop"/>
        <nvpair id="options-fatal" name="start-failure-is-fatal" value="true"/>
        <nvpair id="options-strategy" name="placement-strategy" value="default"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <utilization id="room"><nvpair id="room-cpu" name="cpu" value="8"/></utilization>
      </node>
      <node id="2" uname="node2"/>
      <node id="3" uname="node3"/>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_xvm"/>
      <group id="stack">
        <primitive id="disk" class="ocf" provider="heartbeat" type="Dummy">
          <operations><op id="disk-monitor" name="monitor" interval="10s" on-fail="restart"/></operations>
        </primitive>
        <primitive id="web" class="ocf" provider="heartbeat" type="Dummy">
          <meta_attributes id="web-meta">
            <nvpair id="web-threshold" name="migration-threshold" value="2"/>
            <nvpair id="web-timeout" name="failure-timeout" value="60s"/>
          </meta_attributes>
          <operations><op id="web-monitor" name="monitor" interval="10s"/></operations>
        </primitive>
      </group>
      <primitive id="vm" class="ocf" provider="heartbeat" type="Dummy">
        <meta_attributes id="vm-meta"><nvpair id="vm-migrate" name="allow-migrate" value="true"/></meta_attributes>
        <utilization id="vm-need"><nvpair id="vm-cpu" name="cpu" value="2"/></utilization>
        <operations><op id="vm-monitor" name="monitor" interval="10s"/></operations>
      </primitive>
      <clone id="db-clone">
        <meta_attributes id="db-meta">
          <nvpair id="db-promotable" name="promotable" value="true"/>
          <nvpair id="db-notify" name="notify" value="true"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="pacemaker" type="Stateful">
          <operations>
            <op id="db-monitor" name="monitor" interval="10s"/>
            <op id="db-promoted" name="monitor" interval="9s" role="Promoted"/>
          </operations>
        </primitive>
      </clone>
    </resources>
    <constraints>
      <rsc_location id="stack-home" rsc="stack" node="node1" score="100"/>
      <rsc_order id="db-first" first="db-clone" then="web" kind="Mandatory"/>
      <rsc_colocation id="apart" rsc="vm" with-rsc="fence" score="-1"/>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="defaults"><nvpair id="sticky" name="resource-stickiness" value="1"/></meta_attributes>
    </rsc_defaults>
  </configuration>
</cib>
