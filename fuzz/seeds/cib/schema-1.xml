<cib validate-with="pacemaker-1.2" admin_epoch="0" epoch="1" num_updates="0">
  <configuration>
    <crm_config>
      <cluster_property_set id="o1">
        <nvpair id="p1" name="default-action-timeout" value="5"/>
        <nvpair id="p2" name="default_resource_stickiness" value="1"/>
        <nvpair id="p3" name="default-resource-stickiness" value="2"/>
        <nvpair id="p4" name="stonith_enabled" value="false"/>
        <nvpair id="p5" name="stonith-enabled" value="true"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="n1" type="normal"/>
    </nodes>
    <resources>
      <primitive id="a" class="lsb" type="x">
        <instance_attributes id="ai">
          <nvpair id="t" name="timeout" value="9"/>
          <nvpair id="t2" name="foo" value="9"/>
        </instance_attributes>
        <operations>
          <op id="o" name="start" interval="0" requires="nothing">
            <instance_attributes id="oi" score="5">
              <nvpair id="oip" name="on-fail" value="stop"/>
              <nvpair id="oiq" name="k" value="v"/>
            </instance_attributes>
            <instance_attributes id="oi2">
              <rule id="rr" score="1">
                <expression id="e" attribute="a" operation="defined"/>
              </rule>
              <nvpair id="oip2" name="timeout" value="7"/>
              <nvpair id="oip3" name="requires" value="quorum"/>
            </instance_attributes>
          </op>
        </operations>
      </primitive>
      <clone id="c">
        <meta_attributes id="cm">
          <nvpair id="iso" name="isolation" value="x"/>
        </meta_attributes>
        <primitive id="b" class="lsb" type="x">
          <instance_attributes id-ref="oi"/>
          <operations>
            <op id="o2" name="monitor" interval="10">
              <instance_attributes id-ref="ai"/>
            </op>
            <op id="o3" name="monitor" interval="11">
              <instance_attributes id="o3i"/>
            </op>
          </operations>
        </primitive>
      </clone>
    </resources>
    <constraints/>
    <acls>
      <acl_user id="u">
        <role_ref id="ro"/>
      </acl_user>
      <acl_user id="v">
        <write id="w" tag="nodes" attribute="x"/>
      </acl_user>
      <acl_role id="ro">
        <read id="rd" xpath="/cib"/>
        <deny id="dn" ref="a"/>
      </acl_role>
    </acls>
  </configuration>
  <status/>
</cib>
