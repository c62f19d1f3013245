<Bindings>
  <Binding name="ROLLKEEPERLINK_SHOW" category="ADDONS">
    RollkeeperLink_ShowRolls()
  </Binding>
</Bindings>
