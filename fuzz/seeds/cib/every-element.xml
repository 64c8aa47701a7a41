<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0">
  <configuration>
    <crm_config>
      <cluster_property_set id="o" score="1">
        <rule id="r0" boolean-op="or" role="Promoted">
          <date_expression id="d1" operation="in_range" start="2020-01-01">
            <duration id="du" years="1" days="1" moon="1"/>
          </date_expression>
          <date_expression id="d2" operation="gt" start="2020-01-01"/>
          <date_expression id="d3" operation="lt" end="2020-01-01"/>
          <date_expression id="d4" operation="date_spec">
            <date_spec id="ds" hours="1" yearsdays="1"/>
          </date_expression>
        </rule>
        <nvpair id="p" name="a" value="b"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="n1" type="member" score="1">
        <utilization id="u">
          <nvpair id-ref="p"/>
        </utilization>
      </node>
    </nodes>
    <resources>
      <template id="t" class="ocf" provider="p" type="x"/>
      <primitive id="a" template="t">
        <operations id="ops">
          <op id="op" name="monitor" interval="1" role="Started" on-fail="stop" enabled="true" start-delay="1"/>
          <op id="op1" name="start" interval="0" interval-origin="02:00" record-pending="0"/>
        </operations>
      </primitive>
      <clone id="c">
        <group id="g">
          <primitive id="b" class="lsb" type="x">
            <operations id-ref="ops"/>
          </primitive>
        </group>
      </clone>
      <bundle id="bu">
        <docker image="i" replicas="1" promoted-max="1" replicas-per-host="1"/>
        <network control-port="1" host-netmask="24" add-host="true">
          <port-mapping id="pm" port="1" internal-port="2"/>
          <port-mapping id="pm1" range="1-2"/>
        </network>
        <storage>
          <storage-mapping id="sm" source-dir="/a" target-dir="/b"/>
        </storage>
      </bundle>
    </resources>
    <constraints>
      <rsc_location id="l1" rsc="a" node="n1" score="1" role="Started" resource-discovery="never"/>
      <rsc_location id="l3">
        <resource_set id="s" sequential="true" role="Started" action="start" score="1" ordering="group">
          <resource_ref id="a"/>
        </resource_set>
        <rule id="r1" score-attribute="x">
          <expression id="e" attribute="a" operation="eq" value="1" type="string" value-source="meta"/>
        </rule>
      </rsc_location>
      <rsc_colocation id="co" rsc="a" with-rsc="c" score="1" rsc-role="Started" influence="true" node-attribute="x"/>
      <rsc_order id="or" first="a" then="c" kind="Optional" symmetrical="true" require-all="true" first-action="stop"/>
      <rsc_order id="os" score="1">
        <resource_set id-ref="s"/>
      </rsc_order>
      <rsc_ticket id="ti" ticket="T" rsc="a" loss-policy="stop"/>
    </constraints>
    <op_defaults>
      <meta_attributes id="od">
        <rule id="r3">
          <rsc_expression id="re" class="ocf"/>
          <op_expression id="oe" name="start" interval="0"/>
        </rule>
      </meta_attributes>
    </op_defaults>
    <fencing-topology>
      <fencing-level id="f" index="1" devices="a,b" target="n1"/>
      <fencing-level id="f1" index="1" devices="a" target-attribute="n1" target-value="x"/>
    </fencing-topology>
    <tags>
      <tag id="ta">
        <obj_ref id="a"/>
      </tag>
    </tags>
    <acls>
      <acl_target id="me">
        <role id="ro"/>
      </acl_target>
      <acl_group id="gr" name="x"/>
      <acl_role id="ro">
        <acl_permission id="ap" kind="read" object-type="x" attribute="y"/>
      </acl_role>
    </acls>
    <alerts>
      <alert id="al" path="/x">
        <select>
          <select_nodes/>
          <select_attributes>
            <attribute id="at" name="x"/>
          </select_attributes>
        </select>
        <recipient id="rec" value="x"/>
      </alert>
    </alerts>
  </configuration>
  <status/>
</cib>
