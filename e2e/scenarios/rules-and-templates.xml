<!-- Two services from one template, kept in one site by day.
  step:
  step: -t 2026-01-01T12:00:00Z
-->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1" execution-date="1767225600">
  <configuration>
    <crm_config>
      <cluster_property_set id="cluster-options">
        <nvpair id="cluster-options-stonith-enabled" name="stonith-enabled" value="false"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="node1-params">
          <nvpair id="node1-params-site" name="site" value="east"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2">
        <instance_attributes id="node2-params">
          <nvpair id="node2-params-site" name="site" value="west"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <template id="service" class="ocf" provider="heartbeat" type="Dummy">
        <instance_attributes id="service-params">
          <nvpair id="service-params-state" name="state" value="/run/service"/>
        </instance_attributes>
        <operations>
          <op id="service-monitor" name="monitor" interval="30s"/>
        </operations>
      </template>
      <primitive id="mail" template="service"/>
      <primitive id="wiki" template="service"/>
    </resources>
    <constraints>
      <rsc_location id="office-hours" rsc="public">
        <rule id="office" score="100">
          <expression id="office-site" attribute="site" operation="eq" value="west"/>
          <date_expression id="office-time" operation="in_range" start="2026-01-01 08:00:00Z" end="2026-01-01 18:00:00Z"/>
        </rule>
      </rsc_location>
    </constraints>
    <tags>
      <tag id="public">
        <obj_ref id="mail"/>
        <obj_ref id="wiki"/>
      </tag>
    </tags>
    <op_defaults>
      <meta_attributes id="ops-meta">
        <nvpair id="ops-meta-timeout" name="timeout" value="45s"/>
      </meta_attributes>
    </op_defaults>
  </configuration>
  <status>
    <node_state id="1" uname="node1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="node2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
