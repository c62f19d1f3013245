<Bindings>
  <Binding name="ROLLKEEPERLINK_SHOW" category="ADDONS">
    RollkeeperLink_ShowRolls()
  </Binding>
  <Binding name="ROLLKEEPERLINK_RAID" category="ADDONS">
    RollkeeperLink_ShowRaid()
  </Binding>
</Bindings>
