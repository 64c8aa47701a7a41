<!-- The resources of cluster.xml, with settings that come from templates, references, rules and later sets. -->
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" execution-date="1767225602">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="options-fencing" name="stonith-enabled" value="true"/>
      </cluster_property_set>
      <cluster_property_set id="more-options">
        <nvpair id="options-quorum" name="no-quorum-policy" value="freeze"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="node1">
        <instance_attributes id="nodes-1"/>
        <instance_attributes id="nodes-1-more">
          <nvpair id="nodes-1-rack" name="rack" value="1"/>
          <nvpair id="nodes-1-standby" name="standby" value="off"/>
        </instance_attributes>
      </node>
      <node id="2" uname="node2"/>
      <node id="3" uname="node3">
        <instance_attributes id="nodes-3"/>
        <instance_attributes id="nodes-3-more">
          <nvpair id="nodes-3-standby" name="standby" value="on"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_legacy"/>
      <template id="service" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="service-params" score="5">
          <nvpair id="service-fake" name="fake" value="1"/>
        </instance_attributes>
        <meta_attributes id="service-meta">
          <nvpair id="service-role" name="target-role" value="Stopped"/>
          <nvpair id="service-maintenance" name="maintenance" value="true"/>
        </meta_attributes>
      </template>
      <clone id="db-clone">
        <meta_attributes id="db-clone-meta">
          <nvpair id="db-promotable" name="promotable" value="true"/>
          <nvpair id="db-clone-role" name="target-role" value="Stopped"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="pacemaker" type="Stateful">
          <meta_attributes id="db-meta">
            <nvpair id="db-role" name="target-role" value="Started"/>
          </meta_attributes>
        </primitive>
      </clone>
      <clone id="ping-clone">
        <primitive id="ping" template="service"/>
      </clone>
      <primitive id="vip" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="vip-params">
          <nvpair id="vip-fake" name="fake" value="1"/>
        </instance_attributes>
        <meta_attributes id="vip-meta">
          <nvpair id="vip-role" name="target-role" value="Started"/>
        </meta_attributes>
      </primitive>
      <primitive id="report" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="report-params"/>
        <instance_attributes id-ref="vip-params"/>
        <meta_attributes id="report-meta"/>
        <meta_attributes id-ref="vip-meta"/>
      </primitive>
      <group id="web">
        <meta_attributes id="web-meta">
          <rule id="web-once">
            <date_expression id="web-until" operation="lt" end="2020-01-01"/>
          </rule>
          <nvpair id="web-priority" name="priority" value="3"/>
        </meta_attributes>
        <primitive id="fs" template="service">
          <meta_attributes id="fs-meta">
            <nvpair id="fs-role" name="target-role" value="Started"/>
            <nvpair id="fs-maintenance" name="maintenance" value="false"/>
          </meta_attributes>
        </primitive>
        <primitive id="app" class="ocf" provider="pacemaker" type="Dummy"/>
      </group>
    </resources>
    <constraints>
      <rsc_location id="web-prefers-node2" rsc="web" node="node2" score="50"/>
      <rsc_location id="cli-ban-report-on-node3" rsc="report" role="Started" node="node3" score="-INFINITY"/>
      <rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>
      <rsc_order id="db-before-vip" first="db-clone" first-action="promote" then="vip" then-action="start"/>
    </constraints>
    <tags>
      <tag id="front">
        <obj_ref id="vip"/>
        <obj_ref id="report"/>
      </tag>
    </tags>
  </configuration>
  <status/>
</cib>
