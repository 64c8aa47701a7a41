<cib validate-with="pacemaker-3.9" admin_epoch="0" epoch="1" num_updates="0">
  <configuration>
    <crm_config>
      <cluster_property_set id="o1">
        <nvpair id="p1" name="stonith-action" value="poweroff"/>
        <nvpair id="p2" name="crmd-transition-delay" value="1"/>
        <nvpair id="p3" name="transition-delay" value="2"/>
      </cluster_property_set>
      <cluster_property_set id="cib-bootstrap-options" score="-5"/>
      <cluster_property_set id="o2" score="5"/>
    </crm_config>
    <nodes>
      <node id="1" uname="n1" type="ping"/>
    </nodes>
    <resources>
      <primitive id="nag" class="nagios" type="x">
        <meta_attributes id="nagm" score="7">
          <nvpair id="nagp" name="a" value="b"/>
        </meta_attributes>
        <operations id="nagops">
          <op id="nagop" name="monitor" interval="1"/>
        </operations>
      </primitive>
      <primitive id="a" class="lsb" type="x">
        <meta_attributes id="am0">
          <nvpair id="d1" name="x" value="1"/>
          <nvpair id="d2" name="x" value="2"/>
          <nvpair id="nov" name="y"/>
          <nvpair id="y2" name="y" value="3"/>
          <nvpair id="z1" name="z" value="#default"/>
          <nvpair id="z2" name="z" value="#DEFAULT"/>
          <nvpair id="z3" name="z" value="3"/>
        </meta_attributes>
        <meta_attributes id-ref="nagm"/>
        <instance_attributes id="ai" score="3"/>
        <utilization id="u1" score="-INFINITY"/>
        <utilization id="u2" score="+INFINITY"/>
        <operations id-ref="nagops"/>
      </primitive>
      <master id="ms">
        <primitive id="b" class="ocf" provider="p" type="x">
          <meta_attributes id-ref="nagm"/>
          <instance_attributes id="bi">
            <rule id-ref="lt2"/>
            <nvpair id-ref="d2"/>
            <nvpair id-ref="d1" name="q"/>
            <nvpair id-ref="nov"/>
          </instance_attributes>
        </primitive>
        <meta_attributes id="msm" score="INFINITY">
          <nvpair id="msp" name="promotable" value="false"/>
        </meta_attributes>
      </master>
    </resources>
    <constraints>
      <rsc_location id="l1" rsc="a" node="n1" score="5">
        <lifetime>
          <rule id="lt1" score="1">
            <date_expression id="de" operation="gt" start="2020-01-01"/>
          </rule>
          <rule id="lt1b" score="1">
            <date_expression id="deb" operation="gt" start="2020-01-01"/>
          </rule>
        </lifetime>
      </rsc_location>
      <rsc_location id="l2" rsc="a">
        <rule id="r1" score="1">
          <date_expression id="de3" operation="date_spec">
            <date_spec id="ds" moon="1"/>
          </date_expression>
        </rule>
        <rule id="r2" score="2">
          <expression id="e" attribute="a" operation="defined"/>
        </rule>
        <lifetime>
          <rule id-ref="lt1"/>
        </lifetime>
      </rsc_location>
      <rsc_location id="l3">
        <resource_set id="s">
          <resource_ref id="a"/>
          <resource_ref id="nag"/>
        </resource_set>
        <rule id-ref="r1"/>
        <rule id-ref="r2"/>
      </rsc_location>
      <rsc_order id="o" first="a" then="ms">
        <lifetime>
          <rule id="lt2" score="1">
            <date_expression id="de2" operation="gt" start="2040-01-01"/>
          </rule>
        </lifetime>
      </rsc_order>
    </constraints>
    <tags>
      <tag id="t">
        <obj_ref id="nag"/>
      </tag>
    </tags>
  </configuration>
  <status/>
</cib>
